// How someone else's program is run: by the shell, under a supervisor, and perhaps in bubblewrap.
#pragma once

#include <span>

#include "common/process/child_process.hpp"
#include "common/process/shell_command.hpp"

namespace ghost::process {

/// Sizes are in bytes, and zero means no limit.
struct Confinement {
  bool uses_sandbox = false;
  std::size_t memory_limit = 0;
  std::size_t disk_limit = 0;  // for the folders that it may write in a sandbox
};

/// What a program is given from outside its sandbox.
struct Provisions {
  int words = -1;  // a descriptor of ours, whose path a line bot finds in GHOST_WORDS
  std::uint16_t server_port = 0;  // on loopback, for a protobuf bot
};

ProcessSpec confine(const ShellCommand& command, const Confinement& confinement,
                    Provisions provisions = {});

/// Throws InputError unless a sandbox can be made here, and would hide all of `private_paths`.
void require_sandbox(std::span<const std::string> private_paths);

/// For a command that failed in a sandbox with this output: a sentence on what it lacked there but
/// has outside, or nothing.
std::string explain_hidden(const ShellCommand& command, std::string_view output);

}  // namespace ghost::process
