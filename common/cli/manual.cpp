// The manual page and the bash completion script.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/cli/help.hpp"

namespace ghost::cli {
namespace {

/// Escapes `text` as one line, so that roff reads no command in it and changes no punctuation.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '\n': line += ' '; break;
      default: line += c;
    }
  }
  return line;
}

std::string options_roff(const Options& options) {
  std::string text;
  for (const Option& option : options.all()) {
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(synopsis(option)), roff(explanation(option)));
  }
  return text;
}

std::string command_roff(const Program& program, Command& command) {
  const About about = command.about();
  Options options;
  command.declare(options);
  std::string text =
      fmt::format(".SS {} {} {}\n{}\n{}.PP\nExamples:\n.RS\n.EX\n", roff(program.name), about.name,
                  roff(about.arguments), roff(about.details), options_roff(options));
  for (const std::string_view example : about.examples) text += roff(example) + '\n';
  return text + ".EE\n.RE\n";
}

/// The arms of a `case` on "COMMAND PREVIOUS-WORD". With no words to offer, bash offers files.
std::string completion_arms(Command& command) {
  const std::string_view name = command.about().name;
  Options options;
  CommonOptions common;
  command.declare(options);
  common.declare(options);
  std::string arms;
  std::string flags = "--help";
  for (const Option& option : options.all()) {
    if (option.positional) continue;
    flags += " --" + option.name;
    if (option.value_name.empty()) continue;
    arms += fmt::format("    '{} --{}') words='{}' ;;\n", name, option.name,
                        fmt::join(option.choices, " "));
  }
  return arms + fmt::format("    '{} '*) [[ $2 == -* ]] && words='{}' ;;\n", name, flags);
}

}  // namespace

std::string manual_page(const Program& program) {
  std::string commands;
  for (const auto& command : program.commands) commands += command_roff(program, *command);
  Options options;
  CommonOptions common;
  common.declare(options);
  return fmt::format(R"(.TH {title} 1 "" "ghost {version}" "User Commands"
.nh
.ad l
.SH NAME
{name} \- {summary}
.SH SYNOPSIS
.B {name}
COMMAND [options]
.SH COMMANDS
{commands}.SH OPTIONS OF EVERY COMMAND
A flag beats the environment, which beats the config file.
{options}.SH EXIT STATUS
0 done, 1 failed while running, 2 bad usage or input, 3 a threshold or check not met.
.SH SEE ALSO
.BR ghost\-bot (1),
.BR ghost\-sim (1),
and the pages in share/doc/ghost/docs.
)",
                     fmt::arg("title", to_upper(program.name)), fmt::arg("version", version()),
                     fmt::arg("name", program.name), fmt::arg("summary", roff(program.summary)),
                     fmt::arg("commands", commands), fmt::arg("options", options_roff(options)));
}

std::string bash_completion(const Program& program) {
  std::string names;
  std::string arms;
  for (const auto& command : program.commands) {
    names += fmt::format("{} ", command->about().name);
    arms += completion_arms(*command);
  }
  return fmt::format(R"(_{0}() {{
  local words=''
  ((COMP_CWORD == 1)) && words='{1}--help --version'
  ((COMP_CWORD > 1)) && case "${{COMP_WORDS[1]}} $3" in
{2}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _{0} {0}
)",
                     program.name, names, arms);
}

}  // namespace ghost::cli
