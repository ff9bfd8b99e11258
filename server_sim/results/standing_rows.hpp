// The standings as they are sent to bots.
#pragma once

#include <vector>

#include "proto/standings.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {

/// In the order of the entrants.
std::vector<proto::Standing> standing_rows(const Tally& tally, const Standings& standings);

}  // namespace ghost::sim
