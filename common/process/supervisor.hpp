// The process that stands between us and someone else's program. It adopts every process that the
// program leaves behind, so none escapes through `setsid`, `timeout` or a double fork.
#pragma once

#include <csignal>
#include <span>
#include <string_view>

namespace ghost::process {

/// Either of our programs acts as a supervisor when started as: PROGRAM FLAG SUPERVISION...
/// COMMAND...
inline constexpr std::string_view supervisor_flag = "--supervise";
/// Makes a supervisor kill all its descendants, and exit. It passes SIGTERM on to them.
inline constexpr int supervisor_kill_signal = SIGUSR1;

/// A supervisor must start with its signals blocked, or an early one would end only itself.
sigset_t block_supervisor_signals();
/// For a child, before it runs another program.
void unblock_signals();

/// Runs the command, and returns its exit status once it and all its descendants are gone.
int supervise(std::span<char*> arguments);

}  // namespace ghost::process
