#include "common/cli/program.hpp"

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "common/cli/help.hpp"
#include "common/cli/settings_sources.hpp"
#include "common/process/supervisor.hpp"
#include "engine/processor.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {
namespace {

bool has(const std::vector<std::string>& arguments, std::string_view flag) {
  return std::ranges::find(arguments, flag) != arguments.end();
}

ExitStatus run_command(const Program& program, Command& command,
                       const std::vector<std::string>& arguments, Log& log) {
  Options options;
  CommonOptions common;
  command.declare(options);
  common.declare(options);
  if (has(arguments, "--help") || has(arguments, "-h")) {
    fmt::print("{}", command_help(program, command.about(), options));
    return ExitStatus::done;
  }
  options.parse(arguments);
  log = Log{std::string{program.name}, common.log_level, common.log_format};
  if (command.about().runs_long) log.show_times();
  return command.run({options, log, common.json});
}

ExitStatus dispatch(const Program& program, const std::vector<std::string>& arguments, Log& log) {
  if (arguments.empty()) {
    fmt::print(stderr, "{}", program_help(program));
    return ExitStatus::bad_input;
  }
  const std::string& first = arguments.front();
  if (has(arguments, "--version")) {
    fmt::print("{} {}\n", program.name, version());
    return ExitStatus::done;
  }
  if (first == "--help" || first == "-h" || first == "help") {
    fmt::print("{}", program_help(program));
    return ExitStatus::done;
  }
  if (first == "--manual" || first == "--bash-completion") {
    fmt::print("{}", first == "--manual" ? manual_page(program) : bash_completion(program));
    return ExitStatus::done;
  }
  for (const auto& command : program.commands) {
    if (command->about().name != first) continue;
    return run_command(program, *command, {arguments.begin() + 1, arguments.end()}, log);
  }
  throw InputError{fmt::format("{} is not a command; see {} --help", quote(first), program.name)};
}

}  // namespace

std::string_view version() {
  return GHOST_VERSION;
}

int run(const Program& program, int argc, char** argv) {
  if (argc > 3 && argv[1] == process::supervisor_flag) {
    // It has nothing to flush, and a sanitizer's checks at exit hang if a signal comes.
    std::_Exit(process::supervise({argv + 2, argv + argc}));
  }
  // With this, exceeding a file size limit fails the write, and does not kill the process.
  std::signal(SIGXFSZ, SIG_IGN);
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  // An error in the options must already come in the format that they ask for.
  const bool wants_json = to_lower(peek_setting(arguments, "log-format")) == "json";
  Log log{std::string{program.name}, Level::info, wants_json ? LogFormat::json : LogFormat::text};
  try {
    require_supported_processor();
    const ExitStatus status = dispatch(program, arguments, log);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error{"cannot write the results to standard output"};
    }
    return static_cast<int>(status);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    log.error("{}", error.what());
    const bool is_bad_input = dynamic_cast<const InputError*>(&error) != nullptr;
    return static_cast<int>(is_bad_input ? ExitStatus::bad_input : ExitStatus::failed);
  }
}

}  // namespace ghost::cli
