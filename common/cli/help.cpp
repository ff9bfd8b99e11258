#include "common/cli/help.hpp"

namespace ghost::cli {
namespace {

constexpr std::size_t page_width = 80;
constexpr std::size_t help_column = 28;

/// Wraps `text` into lines that start at column `indent`. The caller indents the first line.
std::string wrap(std::string_view text, std::size_t indent) {
  std::string lines;
  std::size_t column = indent;
  for (const std::string_view word : split(text, " \n")) {
    if (column > indent) {
      const bool fits = column + 1 + word.size() <= page_width;
      lines += fits ? " " : '\n' + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += word.size();
  }
  return lines + '\n';
}

std::string entry(std::string_view term, std::string_view text, std::size_t column) {
  std::string head = fmt::format("  {}  ", term);
  if (head.size() > column) head = fmt::format("  {}\n{:{}}", term, "", column);
  return fmt::format("{:{}}{}", head, column, wrap(text, column));
}

}  // namespace

std::string synopsis(const Option& option) {
  if (option.positional) return option.value_name;
  if (option.value_name.empty()) return "--" + option.name;
  const bool needs_dots = option.repeatable && !option.value_name.ends_with("...");
  return fmt::format("--{} {}{}", option.name, option.value_name, needs_dots ? "..." : "");
}

std::string explanation(const Option& option) {
  std::string text = option.help;
  if (!option.default_text.empty()) text += fmt::format(" (default: {})", option.default_text);
  if (!option.environment.empty()) text += fmt::format(" (or set {})", option.environment);
  return text;
}

std::string program_help(const Program& program) {
  std::string text = fmt::format("Usage: {} COMMAND [options]\n\n{}\nCommands:\n", program.name,
                                 wrap(program.summary, 0));
  for (const auto& command : program.commands) {
    const About about = command->about();
    text += entry(about.name, about.summary, 12);
  }
  return text + fmt::format(
                    "\n'{0} COMMAND --help' shows a command's options and examples.\n"
                    "'{0} --version' shows the version.\n",
                    program.name);
}

std::string command_help(const Program& program, const About& about, const Options& options) {
  std::string text = fmt::format("Usage: {} {} {}\n\n{}", program.name, about.name, about.arguments,
                                 wrap(about.details, 0));
  if (!about.main_options.empty()) text += "\nMost used:\n";
  for (const std::string_view name : about.main_options) {
    const Option& option = *std::ranges::find(options.all(), name, &Option::name);
    text += entry(synopsis(option), explanation(option), help_column);
  }
  std::string_view group;
  for (const Option& option : options.all()) {
    if (std::ranges::count(about.main_options, option.name) > 0) continue;
    if (option.group != group) text += fmt::format("\n{}:\n", option.group);
    group = option.group;
    text += entry(synopsis(option), explanation(option), help_column);
  }
  text += "\nExamples:\n";
  for (const std::string_view example : about.examples) text += fmt::format("  {}\n", example);
  return text;
}

}  // namespace ghost::cli
