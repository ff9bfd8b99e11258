// A program made of subcommands.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/cli/log.hpp"
#include "common/cli/options.hpp"

namespace ghost::cli {

enum class ExitStatus { done = 0, failed = 1, bad_input = 2, not_met = 3 };

struct About {
  std::string_view name;
  std::string_view arguments;  // as in "[FILE] [options]"
  std::string_view summary;    // one line
  std::string_view details;    // a paragraph
  std::vector<std::string_view> examples;
  bool runs_long = false;                      // so that its log has times
  std::vector<std::string_view> main_options;  // its help leads with these
};

/// What every command is given besides its own options.
struct Context {
  const Options& options;
  const Log& log;
  bool json;
};

class Command {
 public:
  virtual ~Command() = default;

  virtual About about() const = 0;
  virtual void declare(Options& options) = 0;
  /// An InputError ends the program with `bad_input`, and any other exception with `failed`.
  virtual ExitStatus run(const Context& context) = 0;
};

struct Program {
  std::string_view name;
  std::string_view summary;
  std::vector<std::unique_ptr<Command>> commands;
};

std::string_view version();

/// Runs the subcommand that the arguments name, and returns the exit status.
int run(const Program& program, int argc, char** argv);

/// The options that every command has.
struct CommonOptions {
  bool json = false;
  std::string config;
  Level log_level = Level::info;
  LogFormat log_format = LogFormat::text;

  void declare(Options& options) {
    options.group("General");
    options.flag("json", json, "print the results as JSON");
    options.text("config", "FILE", config, "read options from lines of 'name = value'");
    options.choice("log-level", log_level,
                   {{"debug", Level::debug},
                    {"info", Level::info},
                    {"warning", Level::warning},
                    {"error", Level::error}},
                   "the least that is worth logging");
    options.choice("log-format", log_format, {{"text", LogFormat::text}, {"json", LogFormat::json}},
                   "the form of the lines on standard error");
  }
};

}  // namespace ghost::cli
