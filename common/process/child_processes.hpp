// Starts child processes, and ensures that none outlives the server, however the server ends.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace ghost::process {

struct ProcessSpec {
  std::vector<std::string> command;      // the first is the program's path
  std::vector<std::string> environment;  // NAME=VALUE, added to this process's environment
  /// Our standard output is for results, so the child's goes to standard error or nowhere.
  bool shows_output = false;
  /// It reads our standard input, and so stays in the terminal's process group.
  bool is_interactive = false;
};

/// Each child leads a process group, which holds whatever it starts in turn. A small watchdog
/// process kills those groups as soon as its pipe from us closes, as it does even after SIGKILL.
class ChildProcesses {
 public:
  /// Both throw std::system_error.
  ChildProcesses();
  void start(const ProcessSpec& spec);

  ChildProcesses(const ChildProcesses&) = delete;
  ChildProcesses& operator=(const ChildProcesses&) = delete;
  ~ChildProcesses();

  /// How the child with this number ended, as in "exited with status 1", if it has.
  std::optional<std::string> ending(std::size_t child) const;
  /// Gives the children a moment to exit, then sends SIGTERM and waits up to `time`.
  void wind_down(std::chrono::milliseconds time) const;

 private:
  void signal_all(int signal) const;
  void await_all(std::chrono::milliseconds time) const;

  int watchdog_pipe_ = -1;
  pid_t watchdog_ = 0;
  // No child is reaped before the destructor, so that no other process can reuse its id.
  std::vector<pid_t> children_;
};

}  // namespace ghost::process
