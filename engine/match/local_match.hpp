// Plays a match among participants in this process.
#pragma once

#include <span>

#include "engine/match/participant.hpp"
#include "engine/rules/referee.hpp"

namespace ghost {

/// Puts the referee's question to `asked`. Returns the verdict if the answer ends the round.
inline const Verdict* take_turn(Referee& referee, Participant& asked,
                                std::chrono::microseconds time_left = {}) {
  if (referee.question() == Question::move) {
    return referee.play(asked.move(referee.round(), time_left));
  }
  return referee.name_word(asked.name_word(referee.round(), time_left).view());
}

/// `table` has a participant for each seat.
inline void play_out(Referee& referee, std::span<Participant> table) {
  while (!referee.finished()) {
    if (const Verdict* verdict = take_turn(referee, table[index(referee.asked())])) {
      for (Participant& participant : table) participant.on_verdict(*verdict);
    }
  }
}

}  // namespace ghost
