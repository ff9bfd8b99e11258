#include "server_sim/results/reviewer.hpp"

#include <cmath>

namespace ghost::sim {

const SolvedMatch* Reviewer::solution_for(const MatchRecord& match) const {
  constexpr int most_scores = 4000;
  if (rules_.no_repeats || rules_.players > max_solved_players ||
      std::pow(rules_.lives, rules_.players) > most_scores ||
      (match.house_words && *match.house_words != game_.house_words()))
    return nullptr;
  std::call_once(is_solved_, [this] {
    solution_ = SolvedMatch::solve(rules_, game_.dictionary(), game_.house_words(),
                                   {.stored_bytes = std::size_t{16} << 20});
  });
  return solution_.get();
}

}  // namespace ghost::sim
