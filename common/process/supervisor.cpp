#include "common/process/supervisor.hpp"

#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/process/child_process.hpp"

namespace ghost::process {
namespace {

/// Processes may come and go while they are listed.
std::vector<pid_t> descendants() {
  std::vector<pid_t> found{getpid()};
  for (std::size_t next = 0; next < found.size(); ++next) {
    std::error_code gone;
    std::filesystem::directory_iterator thread{fmt::format("/proc/{}/task", found[next]), gone};
    for (; thread != std::filesystem::directory_iterator{}; thread.increment(gone)) {
      std::ifstream children{thread->path() / "children"};
      for (pid_t child = 0; children >> child;) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

void signal_descendants(int signal) {
  for (const pid_t process : descendants()) kill(process, signal);
}

/// Counts pages in use and not address space, of which runtimes such as Node.js reserve gigabytes.
std::size_t memory_in_use() {
  std::size_t total_kib = 0;
  for (const pid_t process : descendants()) {
    std::ifstream status{fmt::format("/proc/{}/status", process)};
    for (std::string line; std::getline(status, line);) {
      if (!line.starts_with("RssAnon:") && !line.starts_with("RssShmem:") &&
          !line.starts_with("VmSwap:"))
        continue;
      total_kib += std::stoull(line.substr(line.find(':') + 1));
    }
  }
  return total_kib << 10;
}

/// Notes the exit status of `program` if it is among the dead. Returns whether a child is left.
bool reap(pid_t program, std::optional<int>& status) {
  int raw = 0;
  pid_t ended = 0;
  while ((ended = waitpid(-1, &raw, WNOHANG)) > 0) {
    if (ended == program && !status)
      status = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return ended == 0;
}

pid_t start_program(char* const* command, const sigset_t& blocked) {
  const pid_t program = fork();
  if (program != 0) return program;
  pthread_sigmask(SIG_UNBLOCK, &blocked, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();
  execvp(command[0], command);
  std::perror(command[0]);
  _exit(127);
}

}  // namespace

sigset_t block_supervisor_signals() {
  sigset_t signals{};
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, supervisor_kill_signal}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

int supervise(std::size_t memory_limit, char* const* command) {
  const sigset_t signals = block_supervisor_signals();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_NAME, "supervisor");
  const pid_t program = start_program(command, signals);

  const timespec between_checks{.tv_nsec = 20'000'000};
  std::optional<int> status;
  // After SIGTERM the shell ends at once, but the bot that it started gets its time to save.
  bool is_terminating = false;
  while (reap(program, status) && (!status || is_terminating)) {
    const int signal =
        sigtimedwait(&signals, nullptr, memory_limit > 0 ? &between_checks : nullptr);
    if (signal == supervisor_kill_signal) break;
    if (signal == SIGTERM) {
      is_terminating = true;
      signal_descendants(SIGTERM);
    } else if (memory_limit > 0 && memory_in_use() > memory_limit) {
      status = status_over_memory_limit;
      break;
    }
  }
  while (reap(program, status)) {
    signal_descendants(SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return status.value_or(127);
}

}  // namespace ghost::process
