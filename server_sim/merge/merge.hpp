// Joins shards into the file that an unsharded run would have written.
#pragma once

#include <string>

#include "server_sim/merge/shard_set.hpp"
#include "server_sim/results/tally.hpp"

namespace ghost::sim {

/// Throws InputError if anything is at `path`, or if a database there has left its log behind.
void require_new_database(const std::string& path);
/// Has `write` make a file under another name, and renames that once it is whole.
void make_database(const std::string& path, const std::function<void(const std::string&)>& write);

/// Makes the file `path`, and returns the tally of what it holds. On failure, no file is left.
Tally merge_shards(const ShardSet& shards, const std::string& path);

}  // namespace ghost::sim
