#include "common/process/child_process.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/process/supervisor.hpp"

namespace ghost::process {
namespace {

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_for(const ProcessSpec& spec) {
  const auto name_of = [](std::string_view entry) { return entry.substr(0, entry.find('=')); };
  std::vector<std::string> all;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    // PATH is needed to find the command.
    if (spec.inherits_environment || name_of(*entry) == "PATH") all.emplace_back(*entry);
  }
  for (const std::string& change : spec.environment) {
    std::erase_if(all, [&](const std::string& old) { return name_of(old) == name_of(change); });
    if (name_of(change) != change) all.push_back(change);
  }
  return all;
}

/// `close_range` needs Linux 5.9.
void close_descriptors_from(int first) {
  constexpr long close_range_call = 436;  // on every architecture, and not in older headers
  if (syscall(close_range_call, first, UINT_MAX, 0) == 0) return;
  for (long end = sysconf(_SC_OPEN_MAX); first < end; ++first) close(first);
}

std::string_view signal_name(int signal) {
  constexpr std::array names{"HUP",  "INT",  "QUIT", "ILL",  "TRAP", "ABRT", "BUS", "FPE",
                             "KILL", "USR1", "SEGV", "USR2", "PIPE", "ALRM", "TERM"};
  if (signal == SIGXCPU) return "XCPU";
  if (signal == SIGXFSZ) return "XFSZ";
  return signal >= 1 && signal <= std::ssize(names) ? names[signal - 1] : "";
}

/// Runs between fork and exec, so it makes only system calls.
bool prepare_child(const ProcessSpec& spec, pid_t parent, int kill_signal) {
  unblock_signals();
  if (spec.supervision) block_supervisor_signals();
  prctl(PR_SET_PDEATHSIG, kill_signal);
  // A child that reads our terminal must stay in its process group.
  if (spec.input != STDIN_FILENO) setsid();
  std::array sources{spec.input, spec.output, spec.errors, spec.extra};
  // They are first copied out of the way, since one may be where another has to go.
  for (int& source : sources) {
    source = fcntl(source >= 0 ? source : open("/dev/null", O_RDWR), F_DUPFD, sources.size());
  }
  for (int target = 0; const int source : sources) dup2(source, target++);
  close_descriptors_from(ProcessSpec::extra_number + (spec.extra >= 0 ? 1 : 0));
  return getppid() == parent && (spec.folder.empty() || chdir(spec.folder.c_str()) == 0);
}

}  // namespace

std::string describe_status(int status) {
  if (status == status_over_memory_limit) return "passed its memory limit";
  if (status == status_over_disk_limit) return "passed its disk limit";
  if (status == status_over_process_limit) return "passed its limit of processes";
  if (status == status_stopped_answering) return "stopped answering, or did not flush its output";
  const std::string_view signal = signal_name(status - 128);
  return signal.empty() ? fmt::format("exited with status {}", status)
                        : fmt::format("was killed by SIG{}", signal);
}

ChildProcess::ChildProcess(const ProcessSpec& spec)
    : kill_signal_{spec.supervision ? supervisor_kill_signal : SIGKILL} {
  std::vector<std::string> command = spec.command;
  if (spec.supervision) {
    const std::vector<std::string> limits = spec.supervision->arguments();
    command.insert(command.begin(), limits.begin(), limits.end());
    command.insert(command.begin(), {"/proc/self/exe", std::string{supervisor_flag}});
  }
  std::vector<std::string> environment = environment_for(spec);
  const std::vector<char*> arguments = c_strings(command);
  const std::vector<char*> variables = c_strings(environment);
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0) throw std::system_error{errno, std::generic_category(), "cannot start a bot"};
  if (id_ > 0) return;
  if (prepare_child(spec, parent, kill_signal_))
    execve(arguments[0], arguments.data(), variables.data());
  _exit(127);
}

ChildProcess::~ChildProcess() {
  kill(id_, SIGCONT);
  kill(id_, kill_signal_);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<int> ChildProcess::status() const {
  siginfo_t info{};
  waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  return info.si_status + (info.si_code == CLD_EXITED ? 0 : 128);
}

std::optional<int> ChildProcess::wait_until(std::chrono::steady_clock::time_point deadline) const {
  while (!status() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return status();
}

void ChildProcess::terminate() const {
  kill(id_, SIGTERM);
}

}  // namespace ghost::process
