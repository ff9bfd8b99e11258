// What a supervisor enforces on a program, and how that is passed to it on a command line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ghost::process {

/// Sizes are in bytes, and zero means no limit.
struct Supervision {
  std::size_t memory_limit = 0;
  std::size_t disk_limit = 0;  // for all of `folders`
  std::vector<std::string> folders;
  /// Whether the command is `bwrap`. Its processes are then limited, and its /tmp counts as memory.
  bool is_sandboxed = false;
  /// A port on our loopback that is to be on the sandbox's loopback too.
  std::uint16_t relayed_port = 0;

  std::vector<std::string> arguments() const;
  /// Takes those off the front of `arguments`.
  static Supervision take_from(std::span<char*>& arguments);
};

/// In a sandbox, the most processes and threads together.
inline constexpr std::size_t max_tasks = 512;

}  // namespace ghost::process
