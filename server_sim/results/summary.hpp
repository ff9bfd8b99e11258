// A tournament's results as `run`, `serve` and `report` print them.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <boost/json/array.hpp>

#include "common/text/json_fwd.hpp"
#include "server_sim/results/standings.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// A cross-table lists only this many of the best bots, because its size is quadratic.
inline constexpr std::size_t max_cross_table_bots = 16;

/// The standings, followed by any absent bots, forfeits, cipher jobs and warnings.
std::string summary_text(const Tally& tally);
/// The cross-table, and each bot's results by seat.
std::string details_text(const Tally& tally);

/// Its `bots` are in the order of the entrants.
boost::json::object summary_json(const Tally& tally);
boost::json::object summary_json(const Tally& tally, const Standings& standings);

/// One of those `bots`.
boost::json::object bot_json(const Tally& tally, const Standings& standings, std::size_t id);
boost::json::array history_json(std::span<const RatingPoint> history);

/// The bots that never got ready, each with its reason. Empty if there are none.
std::string absent_text(std::span<const Incident> absent);
/// An object with `name` and `reason` for each.
boost::json::array absent_json(std::span<const Incident> absent);

}  // namespace ghost::sim
