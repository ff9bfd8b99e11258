// Runs real programs, and waits on what they say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace ghost::test {

struct ProgramResult {
  int status = 0;  // 128 + the signal, if one ended it
  std::string out;
  std::string err;
  long peak_kib = 0;  // of its memory, or that of a process that it waited for
};

/// A command line. A first word of ghost-bot or ghost-sim means the one just built.
using Words = std::vector<std::string>;

class Process {
 public:
  explicit Process(Words command, std::string_view input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills the process if it still runs.
  ~Process();

  pid_t pid() const { return pid_; }
  void signal(int number) const;
  bool is_running() const;

  /// Waits until standard error has `marker` past the last one awaited, and returns the rest of
  /// that line. Throws if the process ends first.
  std::string await_log(std::string_view marker);
  /// Waits until the process, and all that share its output, have ended.
  ProgramResult finish();

 private:
  bool read_more();

  pid_t pid_ = 0;
  int out_ = -1;
  int err_ = -1;
  std::size_t awaited_ = 0;
  ProgramResult outcome_;
};

inline ProgramResult run(Words command, std::string_view input = "") {
  return Process{std::move(command), input}.finish();
}

}  // namespace ghost::test
