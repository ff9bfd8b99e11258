// The sentences under the standings, which say what the ratings show and how far to trust them.
#pragma once

#include <string>

#include "server_sim/results/standings.hpp"

namespace ghost::sim {

std::string elo_text(double elo);
/// Empty for the bot that the others are measured from.
std::string interval_text(const Rating& rating);

/// The rating model, the gap between two bots, what forfeits decided, and the sequential test.
std::string verdict_text(const Tally& tally, const Standings& standings);

}  // namespace ghost::sim
