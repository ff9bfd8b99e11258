#include "common/process/child_processes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ghost::process {
namespace {

using namespace std::chrono_literals;

int or_cannot_start(int result) {
  if (result < 0) throw std::system_error{errno, std::generic_category(), "cannot start a bot"};
  return result;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> with_our_environment(const std::vector<std::string>& added) {
  std::vector<std::string> all = added;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view ours = *entry;
    const auto replaces = [&](const std::string& other) {
      return other.starts_with(ours.substr(0, ours.find('=') + 1));
    };
    if (std::ranges::none_of(added, replaces)) all.emplace_back(ours);
  }
  return all;
}

/// `prepare` runs in the child, where it may make only system calls.
pid_t spawn(std::vector<std::string> command, std::vector<std::string> environment,
            const auto& prepare) {
  const std::vector<char*> arguments = c_strings(command);
  const std::vector<char*> variables = c_strings(environment);
  const pid_t child = or_cannot_start(fork());
  if (child > 0) return child;
  prepare();
  close_range(STDERR_FILENO + 1, UINT_MAX, 0);
  execve(arguments[0], arguments.data(), variables.data());
  _exit(127);
}

void redirect_to_nothing(int descriptor) {
  dup2(open("/dev/null", O_RDWR), descriptor);
}

void write_own_group(int pipe) {
  std::array<char, 16> line{};
  char* const end = std::to_chars(line.begin(), line.end() - 1, -getpid()).ptr;
  *end = '\n';
  if (write(pipe, line.data(), end + 1 - line.data()) < 0) _exit(127);
}

void kill_and_reap(pid_t process) {
  kill(process, SIGKILL);
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

ChildProcesses::ChildProcesses() {
  std::array<int, 2> ends{};
  or_cannot_start(pipe2(ends.data(), O_CLOEXEC));
  watchdog_pipe_ = ends[1];
  const std::string script =
      "while read -r group; do all=\"$all $group\"; done; kill -s KILL -- $all";
  watchdog_ = spawn({"/bin/sh", "-c", script}, {}, [&] {
    setsid();
    dup2(ends[0], STDIN_FILENO);
    redirect_to_nothing(STDOUT_FILENO);
    redirect_to_nothing(STDERR_FILENO);
  });
  close(ends[0]);
}

void ChildProcesses::start(const ProcessSpec& spec) {
  const pid_t parent = getpid();
  children_.push_back(spawn(spec.command, with_our_environment(spec.environment), [&] {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(127);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (!spec.shows_output) redirect_to_nothing(STDOUT_FILENO);
    if (spec.is_interactive) return;
    setsid();
    write_own_group(watchdog_pipe_);
    redirect_to_nothing(STDIN_FILENO);
  }));
}

ChildProcesses::~ChildProcesses() {
  signal_all(SIGKILL);
  kill_and_reap(watchdog_);
  close(watchdog_pipe_);
  for (const pid_t child : children_) kill_and_reap(child);
}

std::optional<std::string> ChildProcesses::ending(std::size_t child) const {
  siginfo_t info{};
  waitid(P_PID, children_[child], &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was killed by signal {}", info.si_status);
}

void ChildProcesses::wind_down(std::chrono::milliseconds time) const {
  await_all(100ms);
  signal_all(SIGTERM);
  await_all(time);
}

void ChildProcesses::signal_all(int signal) const {
  for (const pid_t child : children_) {
    if (kill(-child, signal) != 0) kill(child, signal);
  }
}

void ChildProcesses::await_all(std::chrono::milliseconds time) const {
  const auto deadline = std::chrono::steady_clock::now() + time;
  for (std::size_t child = 0; child < children_.size(); ++child) {
    while (!ending(child) && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(1ms);
    }
  }
}

}  // namespace ghost::process
