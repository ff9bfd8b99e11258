// A child process that does not outlive this one, however this one ends.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "common/process/supervision.hpp"

namespace ghost::process {

/// Exit statuses follow the shell: 128 + N stands for signal N. These are our own.
inline constexpr int status_over_process_limit = 248;
inline constexpr int status_over_disk_limit = 249;
inline constexpr int status_over_memory_limit = 250;
inline constexpr int status_stopped_answering = 251;

/// As in "exited with status 1".
std::string describe_status(int status);

struct ProcessSpec {
  /// The descriptor that the child finds `extra` at.
  static constexpr int extra_number = 3;

  std::vector<std::string> command;
  /// NAME=VALUE sets a variable, and NAME alone removes it.
  std::vector<std::string> environment;
  bool inherits_environment = true;
  std::string folder;  // empty for ours

  /// Our descriptors that it gets. -1 stands for /dev/null.
  int input = -1;
  int output = -1;
  int errors = -1;
  int extra = -1;

  /// For a program that may start others: a supervisor then ends all of them with it.
  std::optional<Supervision> supervision;
};

class ChildProcess {
 public:
  /// The child ends with the calling thread. Throws std::system_error.
  explicit ChildProcess(const ProcessSpec& spec);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills it, and waits until it is gone.
  ~ChildProcess();

  /// None while it runs.
  std::optional<int> status() const;
  std::optional<int> wait_until(std::chrono::steady_clock::time_point deadline) const;
  /// Sends SIGTERM to it, and to all that it started.
  void terminate() const;

 private:
  pid_t id_;  // reaped only in the destructor, so that no other process can reuse the id
  int kill_signal_;
};

}  // namespace ghost::process
