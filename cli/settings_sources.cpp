#include "cli/settings_sources.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/positional_options.hpp>

namespace ghost::cli {
namespace {

namespace po = boost::program_options;

std::size_t index_of(std::span<const Option> options, std::string_view name) {
  return std::ranges::find(options, name, &Option::name) - options.begin();
}

po::options_description describe(std::span<const Option> options) {
  po::options_description description;
  for (const Option& option : options) {
    if (option.value_name.empty()) {
      description.add_options()(option.name.c_str(), "");
    } else if (option.repeatable) {
      description.add_options()(option.name.c_str(),
                                po::value<std::vector<std::string>>()->multitoken());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>());
    }
  }
  return description;
}

/// The setting on the line last read, if it has one. Messages leave values out: they may be tokens.
std::optional<po::option> parse_config_line(const TextFile& file, std::string_view line) {
  if (line.starts_with(';')) return std::nullopt;
  if (line.starts_with('[')) throw file.error("sections are not used; remove this line");
  const std::size_t comment = line.find('#');
  if (comment != std::string_view::npos && comment > 0 && !is_space(line[comment - 1])) {
    throw file.error("'#' starts a comment; put a space before it, or give this value as a flag");
  }
  try {
    std::istringstream stream{std::string{line}};
    const auto parsed = po::parse_config_file(stream, po::options_description{}, true).options;
    return parsed.empty() ? std::nullopt : std::optional{parsed.front()};
  } catch (const po::error&) {
    throw file.error("expected 'name = value'");
  }
}

std::string unquote(const std::string& value) {
  const bool is_quoted =
      value.size() >= 2 && value.front() == '"' && value.find('"', 1) == value.size() - 1;
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

}  // namespace

std::vector<Setting> read_flags(std::span<const Option> options,
                                const std::vector<std::string>& arguments) {
  const po::options_description description = describe(options);
  po::positional_options_description positional;
  for (const Option& option : options) {
    if (option.positional) positional.add(option.name.c_str(), 1);
  }
  // An abbreviation that works today would break when a flag is added.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;

  std::vector<Setting> settings;
  try {
    po::command_line_parser parser{arguments};
    parser.options(description).positional(positional).style(style);
    for (po::option& flag : parser.run().options) {
      const std::size_t index = index_of(options, flag.string_key);
      const Option& option = options[index];
      if (flag.value.empty()) flag.value.emplace_back("true");
      for (const std::string& value : flag.value) {
        settings.push_back(
            {index, value, option.positional ? option.value_name : "--" + option.name});
      }
    }
  } catch (const po::error& error) {
    throw InputError{fmt::format("{}; see --help", error.what())};
  }
  return settings;
}

std::vector<Setting> read_environment(std::span<const Option> options) {
  std::vector<Setting> settings;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const std::string& variable = options[index].environment;
    if (variable.empty()) continue;
    const char* value = std::getenv(variable.c_str());  // NOLINT(concurrency-mt-unsafe): at start
    if (value != nullptr && *value != '\0') settings.push_back({index, value, variable});
  }
  return settings;
}

std::vector<Setting> read_config(std::span<const Option> options, TextFile file) {
  std::vector<Setting> settings;
  while (const auto line = file.next_filled_line()) {
    const auto parsed = parse_config_line(file, *line);
    if (!parsed) continue;
    const std::string name = to_lower(parsed->string_key);
    const std::size_t index = index_of(options, name);
    if (index == options.size() || name == "config") {
      throw file.error(quote(name) + " is not a setting of this command; see --help");
    }
    settings.push_back({index, unquote(parsed->value.front()), file.error(name).what()});
  }
  return settings;
}

}  // namespace ghost::cli
