// Reads a folder of entries: each file or subfolder is a bot.
#pragma once

#include "server_sim/launch/bot_spec.hpp"

namespace ghost::sim {

/// In the order of their file names. An entry that cannot be run is returned with its problem.
/// Throws InputError if the folder cannot be read, or has no entry.
std::vector<BotSpec> read_bot_folder(const std::string& folder);

}  // namespace ghost::sim
