// One bot's report and its list of matches, searched for in a running tournament's archive.
#pragma once

#include <stop_token>

#include "common/text/json_fwd.hpp"
#include "engine/rules/game.hpp"
#include "server_sim/web/archive.hpp"
#include "server_sim/web/match_filter.hpp"

namespace ghost::sim {

/// Its functions can take seconds. They throw std::runtime_error once `stop` is requested.
struct BotSearch {
  static constexpr std::size_t matches_per_page = 30;
  /// How many of the latest matches one page of the list, and one report, may read.
  static constexpr std::uint64_t max_read_for_page = 100'000;
  static constexpr std::uint64_t max_read_for_report = 1'000'000;

  /// The newest `matches` that the filter accepts, and the `before` with which to go on, or null.
  boost::json::object matches_view(const MatchFilter& filter) const;
  /// What `ghost-sim report --bot` gives. If some matches could not be read, its lists lack them,
  /// and `lists_start_at` says so. There is no `tally` until the tournament has published one.
  boost::json::object report_view(BotId bot, const Tally* tally, const Game* game) const;

  const MatchArchive& archive;
  const TournamentPlan& plan;
  std::stop_token stop;
};

}  // namespace ghost::sim
