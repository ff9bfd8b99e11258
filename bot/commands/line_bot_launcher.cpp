#include "bot/commands/line_bot_launcher.hpp"

#include <unistd.h>

namespace ghost::bot {

void LineBotLauncher::declare(cli::Options& options) {
  options.group("Line bot");
  options.text("line-bot", "CMD", command_,
               "play through this shell command, which reads a line and prints a line");
  cli::declare_confinement(options, confinement_);
  options.texts("own-path", "PATH", own_paths_,
                "with --sandbox, a file that it may read or a folder that it may write (default: "
                "those that CMD names)");
  options.flag("managed", is_managed_,
               "for ghost-sim: pass the program's output on as it is, and exit with its status "
               "when it ends; for a person, give hints, and let quit end the run");
  options.add({"browser", "COACHING",
               "for ghost-sim: play through a person's page, whose socket is standard input, with "
               "hints, reviews or off",
               "", [this](auto text) { browser_ = cli::parse_coaching(text); }});
}

void LineBotLauncher::check(const cli::Options& options, bool is_human) const {
  if (options.given("line-bot") && trim(command_).empty())
    throw InputError{"--line-bot", "the command is empty"};
  if (browser_ && (!is_managed_ || !command_.empty()))
    throw InputError{"--browser", "is for ghost-sim; to play, use 'ghost-sim run --bot browser'"};
  for (const char* name : {"strategy", "memory", "delay"}) {
    if (is_wanted() && options.given(name))
      throw InputError{fmt::format("--{} does not go with --line-bot", name)};
  }
  for (const char* name : {"sandbox", "memory-limit", "own-path"}) {
    if (!is_wanted() && options.given(name))
      throw InputError{fmt::format("--{} needs --line-bot", name)};
  }
  if (is_managed_ && !is_wanted() && !is_human) throw InputError{"--managed needs --line-bot"};
  if (confinement_.uses_sandbox && !is_managed_) process::require_sandbox({});
}

LineProgram LineBotLauncher::program(net::EventLoop& loop, const std::string& name,
                                     const cli::Log& log) {
  if (browser_) {
    const auto attach = [&loop](std::string_view /*words*/) -> net::Link& {
      return loop.attach_program(process::Descriptor{dup(STDIN_FILENO)});
    };
    return {attach, [](std::string_view /*remark*/) {}, false};
  }
  const int output = is_managed_ ? STDERR_FILENO : output_.emplace(name, log).descriptor();
  auto command = process::ShellCommand::typed(command_);
  if (is_managed_ || !own_paths_.empty()) command.own_paths = own_paths_;
  const auto start = [this, &loop, command, output](std::string_view words) -> net::Link& {
    words_ = process::make_sealed_file(words);
    process::ProcessSpec spec = process::confine(command, confinement_, words_.get());
    spec.errors = output;
    return loop.start_program(spec);
  };
  const auto log_remark = [output](std::string_view remark) {
    const std::string line = std::string{remark} + '\n';
    std::ignore = write(output, line.data(), line.size());
  };
  return {start, log_remark, !is_managed_};
}

}  // namespace ghost::bot
