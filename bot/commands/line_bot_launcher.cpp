#include "bot/commands/line_bot_launcher.hpp"

#include <unistd.h>

#include "common/net/code_version.hpp"

namespace ghost::bot {

void LineBotLauncher::declare(cli::Options& options) {
  options.group("Line bot");
  options.text("line-bot", "CMD", command_,
               "play through this shell command, which reads a line and prints a line");
  cli::declare_confinement(options, confinement_);
  options.texts("own-path", "PATH", own_paths_,
                "with --sandbox, a file that it may read or a folder that it may write (default: "
                "those that CMD names)");
}

void LineBotLauncher::check(const cli::Options& options) const {
  if (options.given("line-bot") && trim(command_).empty())
    throw InputError{"--line-bot", "the command is empty"};
  for (const char* name : {"strategy", "memory", "delay"}) {
    if (is_wanted() && options.given(name))
      throw InputError{fmt::format("--{} does not go with --line-bot", name)};
  }
  for (const char* name : {"sandbox", "memory-limit", "disk-limit", "own-path"}) {
    if (!is_wanted() && options.given(name))
      throw InputError{fmt::format("--{} needs --line-bot", name)};
  }
  if (confinement_.uses_sandbox && !options.given("managed")) process::require_sandbox({});
}

std::string LineBotLauncher::version() const {
  return net::code_version(process::ShellCommand::typed(command_).own_paths);
}

LineProgram LineBotLauncher::program(net::EventLoop& loop, const std::string& name,
                                     Restarts restarts, const cli::Log& log) {
  const bool is_managed = restarts == Restarts::by_caller;
  const int output = is_managed ? STDERR_FILENO : output_.emplace(name, log).descriptor();
  auto command = process::ShellCommand::typed(command_);
  if (is_managed || !own_paths_.empty()) command.own_paths = own_paths_;
  const auto start = [this, &loop, command, output](std::string_view words) -> net::Link& {
    words_ = process::make_sealed_file(words);
    process::ProcessSpec spec = process::confine(command, confinement_, {.words = words_.get()});
    spec.errors = output;
    return loop.start_program(spec);
  };
  const auto log_remark = [output](std::string_view remark) {
    const std::string line = std::string{remark} + '\n';
    std::ignore = write(output, line.data(), line.size());
  };
  return {start, log_remark, restarts};
}

}  // namespace ghost::bot
