// A tournament's public data: JSON for its page's script, and measurements for Prometheus.
#pragma once

#include "common/http/server.hpp"
#include "common/text/json_fwd.hpp"
#include "server_sim/lobby/joining_details.hpp"
#include "server_sim/results/tally.hpp"
#include "server_sim/web/live_status.hpp"

namespace ghost::sim {

/// A page lists at most this many bots.
inline constexpr std::size_t max_listed_bots = 100;

/// It has the house words unless the dictionary is private.
boost::json::object rules_view(const TournamentPlan& plan);
void add_house_words(boost::json::object& rules, const TournamentPlan& plan);
boost::json::object job_view(const TournamentPlan& plan, const CipherRecord& job);
boost::json::object joining_view(const JoiningDetails& joining);
/// The names of all entrants, in their order.
boost::json::value names_view(const TournamentPlan& plan);

/// There is no plan before the start.
boost::json::object status_view(const LiveStatus& status, const TournamentPlan* plan);

/// Only this many entrants have series of their own.
inline constexpr std::size_t max_measured_bots = 250;

/// There is no tally before the start.
http::Resource server_metrics(const LiveStatus& status, const Tally* tally);

}  // namespace ghost::sim
