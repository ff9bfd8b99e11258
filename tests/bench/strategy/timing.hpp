// Times one participant's share of a match.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "tests/engine/arena.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::bench {

/// In microseconds, each with the cost of reading the clock.
struct Timing {
  double median_decision = 0;
  double p99_decision = 0;
  double per_move = 0;  // deciding and learning together
};

inline Timing time_first_entrant(test::Arena& arena, int matches) {
  std::vector<double> decisions;
  double learning = 0;
  arena.play(matches, [&](Referee& referee, std::span<Participant> table) {
    Participant& ours = table[index(arena.our_seat())];
    while (!referee.finished()) {
      Participant& asked = table[index(referee.asked())];
      const Verdict* verdict = nullptr;
      if (&asked == &ours && referee.question() == Question::move) {
        Move move = Move::challenge();
        decisions.push_back(1e6 * test::seconds_for([&] { move = ours.move(referee.round()); }));
        verdict = referee.play(move);
      } else {
        verdict = take_turn(referee, asked);
      }
      if (verdict == nullptr) continue;
      for (Participant& participant : table) {
        const double seconds = test::seconds_for([&] { participant.on_verdict(*verdict); });
        if (&participant == &ours) learning += 1e6 * seconds;
      }
    }
  });
  std::ranges::sort(decisions);
  const double total = std::reduce(decisions.begin(), decisions.end(), learning);
  return {decisions[decisions.size() / 2], decisions[decisions.size() * 99 / 100],
          total / static_cast<double>(decisions.size())};
}

}  // namespace ghost::bench
