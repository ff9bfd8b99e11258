// Prints a tournament's results at its end, as text or as JSON.
#pragma once

#include <map>

#include "server_sim/lobby/link_counts.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/run/tournament_setup.hpp"

namespace ghost::sim {

class ResultPrinter {
 public:
  ResultPrinter(const TournamentSetup& setup, bool json) : setup_{&setup}, json_{json} {}

  /// Keeps the match if `--show` asks for it.
  void add(const MatchRecord& match) {
    if (match.fixture.number < setup_->options.matches_to_show)
      to_show_[match.fixture.number] = match;
  }
  void print(const Tally& tally, const std::optional<LinkCounts>& links) const;
  void print_nothing_played(std::span<const Incident> absent) const;

 private:
  const TournamentSetup* setup_;
  bool json_;
  std::map<std::uint64_t, MatchRecord> to_show_;
};

}  // namespace ghost::sim
