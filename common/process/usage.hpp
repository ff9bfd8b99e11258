// Measures what this process's descendants use. They may come and go meanwhile.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <sys/types.h>

namespace ghost::process {

std::vector<pid_t> descendants();

/// In bytes. Memory is pages in use and not address space, of which runtimes reserve gigabytes.
struct Usage {
  std::size_t tasks = 0;
  std::size_t memory = 0;
  std::size_t deleted_files = 0;  // on a disk, and still open
};

/// Forked processes share pages. Counting each only once is slow, so that is done only if there
/// seem to be more than `memory_limit`. With `has_own_tmp`, all in /tmp and /dev/shm is theirs.
Usage measure_usage(std::size_t memory_limit, bool has_own_tmp);

/// What the folders take on their disk. One that cannot be read counts as too large for any limit.
std::size_t disk_usage(std::span<const std::string> folders);

}  // namespace ghost::process
