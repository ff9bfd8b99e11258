#include "common/process/supervisor.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/process/child_process.hpp"
#include "common/process/descriptor.hpp"
#include "common/process/port_relay.hpp"
#include "common/process/usage.hpp"
#include "engine/text/strings.hpp"

namespace ghost::process {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

void signal_descendants(int signal) {
  for (const pid_t process : descendants()) kill(process, signal);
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

pid_t start_program(std::vector<char*> command, std::size_t largest_file) {
  command.push_back(nullptr);
  const pid_t program = fork();
  if (program != 0) return program;
  unblock_signals();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();
  const rlimit file_size{largest_file, largest_file};
  if (largest_file > 0) setrlimit(RLIMIT_FSIZE, &file_size);
  execvp(command[0], command.data());
  std::perror(command[0]);
  _exit(127);
}

/// Before Linux 5.14 the limit on processes counts all of the user's, and not only the sandbox's.
bool counts_processes_by_sandbox() {
  utsname system{};
  uname(&system);
  const auto numbers = split(static_cast<const char*>(system.release), ".-");
  return std::pair{parse_number<int>(numbers.at(0)), parse_number<int>(numbers.at(1))} >=
         std::pair{std::optional{5}, std::optional{14}};
}

/// From bubblewrap's {"child-pid": N, ...}. Nothing if it could not make the sandbox.
std::optional<pid_t> read_first_process(int info) {
  std::string text;
  for (char byte = 0; byte != '}' && read(info, &byte, 1) == 1;) text += byte;
  const std::vector<std::string_view> parts = split(text, "{}:,");
  return parts.size() > 1 ? parse_number<pid_t>(parts[1]) : std::nullopt;
}

/// Bubblewrap holds the program back until its limit and its port are in place.
pid_t start_sandbox(std::vector<char*> command, const Supervision& supervision) {
  Pipe info = make_pipe();
  Pipe start = make_pipe();
  std::array<std::string, 4> flags{"--info-fd", std::to_string(info.writer.get()), "--block-fd",
                                   std::to_string(start.reader.get())};
  for (auto place = command.begin() + 1; std::string & flag : flags) {
    place = command.insert(place, flag.data()) + 1;
  }
  for (const int passed : {info.writer.get(), start.reader.get()}) fcntl(passed, F_SETFD, 0);
  const pid_t program = start_program(std::move(command), supervision.disk_limit);
  info.writer = {};
  const std::optional<pid_t> first = read_first_process(info.reader.get());
  if (!first) return program;
  // This only stops a fork bomb between two measurements.
  const rlimit tasks{2 * max_tasks, 2 * max_tasks};
  if (counts_processes_by_sandbox()) prlimit(*first, RLIMIT_NPROC, &tasks, nullptr);
  if (supervision.relayed_port != 0) relay_port(*first, supervision.relayed_port);
  return program;
}

/// Measures more often the nearer a program is to its memory limit.
class LimitChecker {
 public:
  explicit LimitChecker(const Supervision& limits) : limits_{&limits} {}

  /// Null if there is nothing to check.
  const timespec* pause() const {
    return limits_->is_sandboxed || limits_->memory_limit > 0 ? &pause_ : nullptr;
  }

  /// The exit status for the limit that has been passed, if any.
  std::optional<int> check() {
    if (pause() == nullptr) return std::nullopt;
    const std::size_t memory_limit = limits_->memory_limit > 0 ? limits_->memory_limit : SIZE_MAX;
    const Usage usage = measure_usage(limits_->memory_limit, limits_->is_sandboxed);
    if (usage.memory > memory_limit) return status_over_memory_limit;
    if (limits_->is_sandboxed && usage.tasks > max_tasks) return status_over_process_limit;
    if (is_over_disk_limit(usage.deleted_files)) return status_over_disk_limit;
    constexpr std::size_t bytes_per_nanosecond = 4;  // that a program can fill
    pause_.tv_nsec = static_cast<long>(std::clamp<std::size_t>(
        (memory_limit - usage.memory) / bytes_per_nanosecond, 20'000'000, 250'000'000));
    return std::nullopt;
  }

 private:
  /// Walking large folders takes at most a twentieth of the time.
  bool is_over_disk_limit(std::size_t deleted_files) {
    const Clock::time_point start = Clock::now();
    if (limits_->disk_limit == 0 || start < next_walk_) return false;
    const std::size_t used = disk_usage(limits_->folders) + deleted_files;
    next_walk_ = start + 20 * (Clock::now() - start);
    return used > limits_->disk_limit;
  }

  const Supervision* limits_;
  timespec pause_{.tv_nsec = 20'000'000};
  Clock::time_point next_walk_;
};

}  // namespace

sigset_t block_supervisor_signals() {
  sigset_t signals{};
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, supervisor_kill_signal}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void unblock_signals() {
  sigset_t none{};
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

int supervise(std::span<char*> arguments) try {
  const sigset_t signals = block_supervisor_signals();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_NAME, "supervisor");
  const Supervision supervision = Supervision::take_from(arguments);
  if (arguments.empty()) return 127;
  const std::vector<char*> command{arguments.begin(), arguments.end()};
  const pid_t program =
      supervision.is_sandboxed ? start_sandbox(command, supervision) : start_program(command, 0);
  LimitChecker limits{supervision};
  std::optional<int> status;
  // After SIGTERM the shell ends at once, but the bot that it started gets its time to save.
  bool is_terminating = false;
  while (reap(program, status) && (!status || is_terminating)) {
    const int signal = sigtimedwait(&signals, nullptr, limits.pause());
    if (signal == supervisor_kill_signal) break;
    if (signal == SIGTERM) {
      is_terminating = true;
      signal_descendants(SIGTERM);
    } else if (const std::optional<int> passed = limits.check()) {
      status = passed;
      break;
    }
  }
  while (reap(program, status)) {
    signal_descendants(SIGKILL);
    std::this_thread::sleep_for(1ms);
  }
  return status.value_or(127);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 127;
}

}  // namespace ghost::process
