// How someone else's program is run: by the shell, under a supervisor, and perhaps in bubblewrap.
#pragma once

#include <span>

#include "common/process/child_process.hpp"

namespace ghost::process {

struct Confinement {
  bool uses_sandbox = false;
  std::size_t memory_limit = 0;  // in bytes; 0 for none
};

struct ShellCommand {
  std::string text;
  std::string folder;  // where it runs; empty for our own
  /// All that it sees in a sandbox besides the system. Files are read-only, and folders writable.
  std::vector<std::string> own_paths;

  /// A command that the user typed owns the files and folders that it names.
  static ShellCommand typed(std::string_view text);
};

/// The program finds the path of `words`, a descriptor of ours, in GHOST_WORDS. A program that is
/// given words is a line bot, and in a sandbox has no network.
ProcessSpec confine(const ShellCommand& command, const Confinement& confinement, int words = -1);

/// Throws InputError unless a sandbox can be made here, and would hide all of `private_paths`.
void require_sandbox(std::span<const std::string> private_paths);

/// `text` as one word for the shell.
std::string shell_quote(std::string_view text);

}  // namespace ghost::process
