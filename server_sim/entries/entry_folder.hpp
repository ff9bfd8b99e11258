// Turns a folder of entries into bots that can be started: each file or subfolder is one.
#pragma once

#include <stop_token>

#include "server_sim/launch/bot_spec.hpp"

namespace ghost::sim {

/// In the order of their file names. Each has only its `entry`, its path and a name so far. Throws
/// InputError if the folder cannot be read, or has no entry.
std::vector<BotSpec> list_entries(const std::string& folder);
/// The visible files that it leaves out, each in quotes.
std::vector<std::string> list_skipped_files(const std::string& folder);

/// With the bounds that an entry has by default, if it is sandboxed.
process::Confinement confinement_for_entries(process::Confinement given, bool uses_sandbox);

/// The hash of what was handed in.
std::string entry_version(const BotSpec& entry);

/// Copies, unpacks and builds the entries among `bots`, on all cores. One that cannot be run gets
/// its `problem`.
void prepare_entries(std::span<BotSpec> bots, const std::stop_token& stop = {});

}  // namespace ghost::sim
