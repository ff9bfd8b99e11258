// Judges one match, trusting nothing that a seat says.
#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/rules/round.hpp"
#include "engine/rules/scoreboard.hpp"

namespace ghost {

class Referee {
 public:
  /// Matches with one `opening_seed` get the same openings. `game` must outlive the referee.
  Referee(const Game& game, std::uint64_t opening_seed);

  /// Begins another match, in the memory of this one.
  void restart(std::uint64_t opening_seed);

  bool finished() const { return scoreboard_.finished(); }
  const Scoreboard& scoreboard() const { return scoreboard_; }
  const Round& round() const { return round_; }
  const std::vector<Verdict>& verdicts() const { return verdicts_; }

  /// Until the match is finished, it waits for this seat's answer to this question.
  Seat asked() const { return asked_; }
  Question question() const { return question_; }

  /// The asked seat's answer. If it ends the round, each returns the verdict, valid until the next
  /// answer. An answer to the wrong question is illegal; an empty word gives up.
  const Verdict* play(Move move);
  const Verdict* name_word(std::string_view word);
  const Verdict* forfeit(Reason reason) { return end_round(asked_, reason, {}); }

 private:
  void start_round();
  const Verdict* challenge();
  const Verdict* end_round(Seat loser, Reason reason, std::string_view word);

  const Game* game_;
  std::uint64_t opening_seed_;
  MatchTrie words_;
  Scoreboard scoreboard_;
  Round round_;
  Seat asked_{};
  Question question_ = Question::move;
  std::vector<Verdict> verdicts_;
};

}  // namespace ghost
