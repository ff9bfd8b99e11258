#include "common/cli/settings_sources.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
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
  const bool has_positional = std::ranges::any_of(options, &Option::positional);
  po::options_description description;
  for (const Option& option : options) {
    // A list with commas must not swallow the argument after it, as in "--ban opera era".
    const bool takes_one_token = has_positional && option.value_name.ends_with(",...");
    if (option.value_name.empty()) {
      description.add_options()(option.name.c_str(), "");
    } else if (option.repeatable && !takes_one_token) {
      description.add_options()(option.name.c_str(),
                                po::value<std::vector<std::string>>()->multitoken());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>());
    }
  }
  return description;
}

bool is_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with(';');
}

/// The text between the quotes, if `value` is quoted and at most a comment follows it.
std::optional<std::string_view> quoted_value(std::string_view value) {
  if (!value.starts_with('"') && !value.starts_with('\'')) return std::nullopt;
  const std::size_t closing = value.find(value.front(), 1);
  if (closing == std::string_view::npos) return std::nullopt;
  const std::string_view rest = trim(value.substr(closing + 1));
  if (!rest.empty() && !is_comment(rest)) return std::nullopt;
  return value.substr(1, closing - 1);
}

/// Rejects a '#' or ';' that could be either the start of a comment or part of the value.
void check_comment(const TextFile& file, std::string_view line) {
  const std::size_t hash = line.find('#');
  if (hash != std::string_view::npos && !is_space(line[hash - 1])) {
    throw file.error("'#' starts a comment; put a space before it, or the value in quotes");
  }
  const std::string_view setting = line.substr(0, hash);
  if (setting.find(" ;") != std::string_view::npos ||
      setting.find("\t;") != std::string_view::npos) {
    throw file.error("';' starts no comment after a value; use '#', or put the value in quotes");
  }
}

/// Error messages quote only a valid name, because other text may be a secret token.
std::pair<std::string, std::string> parse_config_line(const TextFile& file,
                                                      std::string_view line) try {
  if (line.starts_with('[')) throw file.error("sections are not used; remove this line");
  const std::size_t value_start = line.find('=') + 1;
  const auto quoted = quoted_value(trim(line.substr(value_start)));
  if (!quoted) check_comment(file, line);

  std::istringstream stream{std::string{quoted ? line.substr(0, value_start) : line}};
  const auto parsed = po::parse_config_file(stream, po::options_description{}, true).options;
  std::string name = parsed.empty() ? "" : to_lower(trim(parsed.front().string_key));
  std::ranges::replace(name, '_', '-');
  if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos) {
    throw file.error("expected 'name = value'");
  }
  return {name, std::string{quoted.value_or(trim(parsed.front().value.front()))}};
} catch (const po::error&) {
  throw file.error("expected 'name = value'");
}

std::string peek_flag(const std::vector<std::string>& arguments, const std::string& name) {
  const std::string flag = "--" + name;
  for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    if (arguments[i] == flag && i + 1 < arguments.size()) return arguments[i + 1];
    if (arguments[i].starts_with(flag + '=')) return arguments[i].substr(flag.size() + 1);
  }
  return "";
}

std::string peek_config(const std::string& path, const std::string& name) try {
  // A pipe can be read only once.
  if (std::error_code missing; path == "-" || !std::filesystem::is_regular_file(path, missing)) {
    return "";
  }
  TextFile file = TextFile::open(path);
  while (const auto line = file.next_filled_line()) {
    if (is_comment(*line)) continue;
    try {
      if (auto [found, value] = parse_config_line(file, *line); found == name) return value;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): `read_config` reports it
    }
  }
  return "";
} catch (const InputError&) {
  return "";
}

}  // namespace

std::string peek_setting(const std::vector<std::string>& arguments, const std::string& name) {
  const std::string value = peek_flag(arguments, name);
  return value.empty() ? peek_config(peek_flag(arguments, "config"), name) : value;
}

std::vector<Setting> read_flags(std::span<const Option> options,
                                const std::vector<std::string>& arguments) {
  const po::options_description description = describe(options);
  po::positional_options_description positional;
  for (const Option& option : options) {
    if (option.positional) positional.add(option.name.c_str(), option.repeatable ? -1 : 1);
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
    if (is_comment(*line)) continue;
    const auto [name, value] = parse_config_line(file, *line);
    const std::size_t index = index_of(options, name);
    if (index == options.size() || name == "config") {
      throw file.error(quote(name) + " is not a setting of this command; see --help");
    }
    settings.push_back({index, value, file.error(name).what()});
  }
  return settings;
}

}  // namespace ghost::cli
