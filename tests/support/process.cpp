#include "tests/support/process.hpp"

#include <array>
#include <csignal>
#include <stdexcept>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error{"cannot make a pipe"};
  return ends;
}

void drain(int& descriptor, std::string& into) {
  std::array<char, 1 << 16> buffer{};
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) {
    into.append(buffer.data(), count);
  } else {
    close(std::exchange(descriptor, -1));
  }
}

}  // namespace

Process::Process(Words command, std::string_view input) {
  if (command.front().starts_with("ghost-")) command.front() = program_file(command.front());
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  const TempFolder folder;
  const std::string input_file = folder.write("input", input);
  const auto out = make_pipe();
  const auto err = make_pipe();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input_file.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err[1], STDERR_FILENO);
  const int error = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(out[1]);
  close(err[1]);
  out_ = out[0];
  err_ = err[0];
  if (error != 0) throw std::runtime_error{"cannot start " + command.front()};
}

Process::~Process() {
  if (pid_ == 0) return;
  signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
  close(out_);
  close(err_);
}

void Process::signal(int number) const {
  if (pid_ != 0) kill(pid_, number);
}

bool Process::is_running() const {
  siginfo_t ended{};
  return pid_ != 0 && waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ended.si_pid == 0;
}

bool Process::read_more() {
  if (out_ < 0 && err_ < 0) return false;
  std::array watched{pollfd{out_, POLLIN, 0}, pollfd{err_, POLLIN, 0}};
  constexpr int hung_after_ms = 300'000;
  if (poll(watched.data(), watched.size(), hung_after_ms) == 0) {
    throw std::runtime_error{"the process hangs, having said: " + outcome_.err};
  }
  if (watched[0].revents != 0) drain(out_, outcome_.out);
  if (watched[1].revents != 0) drain(err_, outcome_.err);
  return true;
}

std::string Process::await_log(std::string_view marker) {
  do {
    const std::size_t found = outcome_.err.find(marker, awaited_);
    const std::size_t line_end = outcome_.err.find('\n', found);
    if (line_end != std::string::npos) {
      awaited_ = line_end;
      return outcome_.err.substr(found + marker.size(), line_end - found - marker.size());
    }
  } while (read_more());
  throw std::runtime_error{"ended without '" + std::string{marker} + "': " + outcome_.err};
}

ProgramResult Process::finish() {
  while (read_more()) {
  }
  int status = 0;
  rusage usage{};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  outcome_.peak_kib = usage.ru_maxrss;
  outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return outcome_;
}

}  // namespace ghost::test
