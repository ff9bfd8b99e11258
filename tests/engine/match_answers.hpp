// Exact chances of winning a match, for tests and benchmarks to compare play with.
#pragma once

#include "engine/match_solver/match_solution.hpp"
#include "engine/rules/game.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::test {

/// Each seat's percent of the matches that seat 0 opens. `seats` has 0 for one who plays to win,
/// and 1 for `baseline`.
inline std::vector<double> percent_won_by_seat(const Game& game, const std::vector<ModelId>& seats,
                                               Baseline baseline = Baseline::minimax) {
  const Rules& rules = game.rules();
  const auto source = RoundSource::of(rules.variant, game.dictionary(), game.house_words());
  const auto solution = MatchSolution::solve(
      MatchProblem::on(*source, Scoreboard{rules}, rules.opening,
                       {nullptr, std::make_shared<BaselineModel>(baseline)}, seats),
      {.most_steps = 1e11});
  std::vector<double> percents;
  for (const Seat seat : SeatSet::first(rules.players)) {
    percents.push_back(100 * solution->chance_of_winning(Scoreboard{rules}, seats, seat).value());
  }
  return percents;
}

/// The mean over all seats for one player of the kind `one` among those of the other kind.
inline double percent_won_alone(const Game& game, ModelId one, Baseline baseline) {
  const int players = game.rules().players;
  double sum = 0;
  for (int seat = 0; seat < players; ++seat) {
    std::vector<ModelId> seats(players, one == 0 ? 1 : 0);
    seats[seat] = one;
    sum += percent_won_by_seat(game, seats, baseline)[seat];
  }
  return sum / players;
}

inline double best_response_to(Baseline others, const Game& game) {
  return percent_won_alone(game, 0, others);
}

}  // namespace ghost::test
