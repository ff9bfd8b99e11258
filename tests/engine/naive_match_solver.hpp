// The plainest backward induction over a whole match, on strings. It shares no code with the
// engine.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/engine/naive_solver.hpp"

namespace ghost::test {

class NaiveMatchSolver {
 public:
  using BySeat = std::vector<double>;
  using Lives = std::vector<int>;

  /// `strategies` has "random", "minimax" or, for a seat that plays to win, nothing.
  NaiveMatchSolver(NaiveSolver game, std::vector<std::string> strategies, int opening)
      : game_{std::move(game)}, strategies_{std::move(strategies)} {
    for (int length = 0; length < opening; ++length) {
      std::set<std::string> longer;
      for (const std::string& start : openings_) {
        for (const std::string& next : game_.continuations(start)) {
          if (!game_.is_word(next)) longer.insert(next);
        }
      }
      openings_ = longer;
    }
  }

  const std::set<std::string>& openings() const { return openings_; }

  /// `mover` is to add a letter to `sequence`. With `rounds` below 1, there is no limit on them.
  BySeat chances(const Lives& lives, int mover, const std::string& sequence, int rounds = 0) {
    const auto key = std::tuple{lives, mover, sequence, rounds};
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    if (game_.is_word(sequence)) return after_loss(lives, next_in(lives, mover, -1), rounds);

    std::vector<std::pair<double, BySeat>> moves;
    for (const std::string& next : game_.continuations(sequence)) {
      const BySeat after = chances(lives, next_in(lives, mover, 1), next, rounds);
      moves.emplace_back(strategies_[mover].empty() ? after[mover] : rank(lives, mover, next),
                         after);
    }
    const double least = std::ranges::max(moves).first - 1e-7;
    std::vector<BySeat> best;
    for (const auto& [merit, after] : moves) {
      if (merit >= least) best.push_back(after);
    }
    return known_[key] = mean(best);
  }

  BySeat at_start(const Lives& lives, int opener, int rounds = 0) {
    std::vector<BySeat> all;
    all.reserve(openings_.size());
    for (const std::string& opening : openings_)
      all.push_back(chances(lives, opener, opening, rounds));
    return mean(all);
  }

 private:
  static int next_in(const Lives& lives, int seat, int step) {
    const int seats = static_cast<int>(lives.size());
    do seat = (seat + step + seats) % seats;
    while (lives[seat] == 0);
    return seat;
  }
  static int seats_in(const Lives& lives) {
    return static_cast<int>(std::ssize(lives) - std::ranges::count(lives, 0));
  }
  static BySeat mean(const std::vector<BySeat>& all) {
    BySeat sum(all.front().size());
    for (const BySeat& one : all) {
      for (std::size_t seat = 0; seat < sum.size(); ++seat) {
        sum[seat] += one[seat] / static_cast<double>(all.size());
      }
    }
    return sum;
  }

  double rank(const Lives& lives, int mover, const std::string& made) {
    const int players = seats_in(lives);
    const int turn = static_cast<int>(made.size() - 1) % players;
    if (strategies_[mover] == "minimax" && !game_.is_doomed(made, players, turn)) return 2;
    return game_.is_word(made) ? 0 : 1;
  }

  BySeat after_loss(Lives lives, int loser, int rounds) {
    --lives[loser];
    if (seats_in(lives) > 1 && rounds != 1) {
      return at_start(lives, lives[loser] > 0 ? loser : next_in(lives, loser, 1),
                      std::max(rounds - 1, 0));
    }
    const int most = std::ranges::max(lives);
    BySeat shares;
    for (const int left : lives) {
      shares.push_back(left == most ? 1 / static_cast<double>(std::ranges::count(lives, most)) : 0);
    }
    return shares;
  }

  NaiveSolver game_;
  std::vector<std::string> strategies_;
  std::set<std::string> openings_{""};
  std::map<std::tuple<Lives, int, std::string, int>, BySeat> known_;
};

}  // namespace ghost::test
