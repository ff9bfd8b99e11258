// Joins shards into the file that an unsharded run would have written.
#pragma once

#include <string>

#include "server_sim/merge/shard_set.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// Throws InputError if anything is at `path`, or if a database there has left its log behind.
void require_new_database(const std::string& path);

/// Makes the file `path`, and returns the tally of what it holds. On failure, no file is left.
Tally merge_shards(const ShardSet& shards, const std::string& path);

}  // namespace ghost::sim
