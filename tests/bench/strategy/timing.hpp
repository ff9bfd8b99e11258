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

/// Times another agent.
struct TimedAgent final : Agent {
  std::optional<Reply> ask(const Referee& referee) override {
    std::optional<Reply> reply;
    const double seconds = test::seconds_for([&] { reply = inner->ask(referee); });
    if (referee.question() == Question::move) decisions.push_back(1e6 * seconds);
    return reply;
  }
  void on_verdict(const Referee& referee, const Verdict& verdict) override {
    learning += 1e6 * test::seconds_for([&] { inner->on_verdict(referee, verdict); });
  }

  Agent* inner = nullptr;
  std::vector<double> decisions;
  double learning = 0;
};

inline Timing time_first_entrant(test::Arena& arena, int matches) {
  TimedAgent timed;
  arena.play(
      matches, [](const Referee& /*referee*/) {},
      [&](Agent& ours) -> Agent& {
        timed.inner = &ours;
        return timed;
      });
  std::vector<double>& decisions = timed.decisions;
  std::ranges::sort(decisions);
  const double total = std::reduce(decisions.begin(), decisions.end(), timed.learning);
  return {decisions[decisions.size() / 2], decisions[decisions.size() * 99 / 100],
          total / static_cast<double>(decisions.size())};
}

}  // namespace ghost::bench
