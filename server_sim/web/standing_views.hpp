// The standings as pages show them: the leaders, and any one bot.
#pragma once

#include <boost/json/array.hpp>

#include "server_sim/results/standings.hpp"

namespace ghost::sim {

/// The summary with its conclusion, and the best bots in the order of their ranks. It leaves out
/// the seed, from which a bot could work out openings, cipher keys and the other seats' choices.
boost::json::object results_view(const RatedTally& rated);

/// One bot's standing and history, with its other versions and the opponents that it has met.
boost::json::object profile_view(const RatedTally& rated, BotId bot);
/// That of every entrant. In a large field each lists fewer opponents.
boost::json::array profile_views(const RatedTally& rated);

}  // namespace ghost::sim
