// The shares of matches that a bot and its baseline win when they play the same deals apart.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "server_sim/stats/elo.hpp"

namespace ghost::sim {

/// Shares are from 0 to 1. The interval is for the difference, at 95%.
struct ShareComparison {
  double share = 0;
  double baseline_share = 0;
  double difference = 0;
  double low = -1;
  double high = 1;
};

/// A sample is a run of matches with the same openings, half of them for each bot.
class PairedShares {
 public:
  explicit PairedShares(std::uint64_t sample_size) : sample_size_{sample_size} {}

  /// `win` is that bot's share of the match's win.
  void add(std::uint64_t number, bool is_baseline, double win);
  void merge(const PairedShares& other);

  /// The interval takes only `distinct_share` of the samples for new ones.
  ShareComparison comparison(double distinct_share) const;

 private:
  struct Wins {
    std::array<double, 2> sums{};  // the bot's and the baseline's
    std::array<std::uint64_t, 2> matches{};

    Wins& operator+=(const Wins& other);
    double share(int side) const;
  };

  void add_to_sample(std::uint64_t sample, const Wins& wins);

  std::uint64_t sample_size_;
  Wins total_;
  std::map<std::uint64_t, Wins> open_;
  Scores scores_;  // of the whole samples: one half, plus half of their difference
};

}  // namespace ghost::sim
