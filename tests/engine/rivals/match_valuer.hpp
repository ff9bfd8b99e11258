// An opponent that learns what each score is worth, and who loses after each of its moves.
#pragma once

#include <cmath>
#include <numeric>
#include <unordered_map>

#include "tests/engine/rivals/rival.hpp"

namespace ghost::test {

/// It learns only from results, so it needs no model of how the others think.
class MatchValuer final : public Rival {
  static constexpr int most_seats = 8;
  using ByOffset = std::array<double, most_seats>;

  /// Who lost the recent rounds in which we made one sequence.
  struct Losers {
    ByOffset counts{};
    double rounds = 0;

    void count(int loser) {
      constexpr double kept = 0.99;
      for (double& times : counts) times *= kept;
      ++counts[loser];
      rounds = kept * rounds + 1;
    }
    ByOffset correct(ByOffset prior, double prior_rounds) const {
      for (int loser = 0; loser < most_seats; ++loser) {
        prior[loser] = (prior_rounds * prior[loser] + counts[loser]) / (prior_rounds + rounds);
      }
      return prior;
    }
  };

  struct Value {
    double chance = 0;
    double visits = 0;
  };

  static std::uint64_t key_of(const Scoreboard& scoreboard, Seat ours) {
    std::uint64_t key = 0;
    Seat seat = ours;
    do {
      key = mix(key, 2 * scoreboard.lives(seat) + (seat == scoreboard.next_opener() ? 1 : 0));
      seat = scoreboard.seats_in().after(seat);
    } while (seat != ours);
    return key;
  }

  double value_of(const Scoreboard& scoreboard, Seat ours) const {
    if (scoreboard.lives(ours) == 0) return 0;
    if (scoreboard.finished()) return scoreboard.place(ours) == 1 ? 1 : 0;
    const auto known = values_.find(key_of(scoreboard, ours));
    if (known != values_.end()) return known->second.chance;
    double squares = 0;
    for (const Seat seat : scoreboard.seats_in()) squares += std::pow(scoreboard.lives(seat), 2);
    return std::pow(scoreboard.lives(ours), 2) / squares;
  }

  ByOffset stakes(const MatchView& view) const {
    ByOffset by_loser{};
    for (const Seat loser : view.scoreboard().seats_in()) {
      Scoreboard after = view.scoreboard();
      after.lose_round(loser);
      by_loser[offset_of(loser, view)] = value_of(after, view.seat());
    }
    return by_loser;
  }

  /// At any score, and at this one.
  std::pair<Losers&, Losers&> results_of(const MatchView& view, const Sequence& made) {
    const std::uint64_t key = mix(view.scoreboard().seats_in().size(), made.view());
    return {results_[key], results_[mix(key, key_of(view.scoreboard(), view.seat()))]};
  }

  Move choose(const MatchView& view, const Names& /*names*/,
              const std::vector<Continuation>& moves) override {
    constexpr double exploration = 0.25;
    const Solver solver = view.solver();
    const int players = solver.players();
    const int ours = solver.mover(view.round().sequence);
    const ByOffset worth = stakes(view);
    const double spread = std::ranges::max(worth) - worth[0];
    return best_of(view, moves, [&](const Continuation& move) {
      const Turns doomed = solver.doomed(move.sequence).value();
      ByOffset losers{};
      for (const int turn : doomed) losers[(turn - ours + players) % players] = 1.0 / doomed.size();
      const auto [anywhere, here] = results_of(view, move.sequence);
      losers = here.correct(anywhere.correct(losers, 1), 3);
      const double doubt = doomed.size() > 1 ? 1 / std::sqrt(1 + anywhere.rounds + here.rounds) : 0;
      return std::inner_product(losers.begin(), losers.end(), worth.begin(),
                                exploration * spread * doubt);
    });
  }

  void learn(const MatchView& view, const Names& /*names*/, const Verdict& verdict) override {
    if (!verdict.round.seats.contains(view.seat())) return;
    const int loser = offset_of(verdict.loser, view);
    verdict.round.replay([&](const Round& past, Move move) {
      if (past.to_move() != view.seat() || move.is_challenge()) return;
      const auto [anywhere, here] = results_of(view, move.applied_to(past.sequence));
      anywhere.count(loser);
      here.count(loser);
    });
    const double before = value_of(view.scoreboard(), view.seat());
    const double after = stakes(view)[loser];
    Value& value = values_[key_of(view.scoreboard(), view.seat())];
    value.chance = before + (after - before) * std::max(0.03, 1 / (1 + ++value.visits));
  }

  std::unordered_map<std::uint64_t, Value> values_;
  std::unordered_map<std::uint64_t, Losers> results_;
};

}  // namespace ghost::test
