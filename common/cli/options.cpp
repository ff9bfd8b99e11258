#include "common/cli/options.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/cli/settings_sources.hpp"
#include "common/text/duration.hpp"

namespace ghost::cli {
namespace {

bool parse_switch(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw InputError{quote(text) + " is neither true nor false"};
}

/// The option that `qualifier`, which is one of `settings`, adds to.
std::size_t subject_of(const Setting& qualifier, const std::vector<Setting>& settings,
                       const std::vector<Option>& options) {
  const std::vector<std::string>& names = options[qualifier.option].qualifies;
  for (const Setting& earlier : std::span{settings.data(), &qualifier} | std::views::reverse) {
    if (std::ranges::count(names, options[earlier.option].name) > 0) return earlier.option;
  }
  throw InputError{fmt::format("must follow one of --{}", fmt::join(names, ", --"))};
}

/// Assigns the settings of one source, to the options that no earlier source gave.
void assign(std::vector<Option>& options, const std::vector<Setting>& settings) {
  std::vector<bool> given_here(options.size());

  for (const Setting& setting : settings) {
    Option& option = options[setting.option];
    try {
      const std::size_t decider =
          option.qualifies.empty() ? setting.option : subject_of(setting, settings, options);
      if (options[decider].given && !given_here[decider]) continue;
      if (option.given && !option.repeatable) throw InputError{"is given twice; keep one"};
      option.assign(setting.value);
    } catch (const InputError& error) {
      throw InputError{setting.origin, error.what()};
    }
    option.given = given_here[setting.option] = true;
  }
}

}  // namespace

Option& Options::add(Option option) {
  option.group = group_;
  return options_.emplace_back(std::move(option));
}

Option& Options::flag(std::string name, bool& target, std::string help) {
  return add_switch(std::move(name), std::move(help), [&target](bool is_on) { target = is_on; });
}

Option& Options::add_switch(std::string name, std::string help, std::function<void(bool)> set) {
  return add({std::move(name), "", std::move(help), "",
              [set = std::move(set)](std::string_view text) { set(parse_switch(text)); }});
}

Option& Options::text(std::string name, std::string value_name, std::string& target,
                      std::string help) {
  return add({std::move(name), std::move(value_name), std::move(help), target,
              [&target](std::string_view text) { target = text; }});
}

Option& Options::texts(std::string name, std::string value_name, std::vector<std::string>& target,
                       std::string help) {
  return add({.name = std::move(name),
              .value_name = std::move(value_name),
              .help = std::move(help),
              .assign = [&target](std::string_view text) { target.emplace_back(text); },
              .repeatable = true});
}

Option& Options::duration(std::string name, std::chrono::nanoseconds& target, std::string help,
                          std::chrono::nanoseconds shortest) {
  return add({std::move(name), "T", std::move(help),
              target.count() == 0 ? "" : format_duration(target),
              [&target, shortest](std::string_view text) {
                target = parse_duration(text);
                if (target >= shortest) return;
                throw InputError{"must be at least " + format_duration(shortest)};
              }});
}

Option& Options::positional(std::string value_name, std::string& target, std::string help) {
  std::string name = to_lower(value_name);
  Option& option = text(std::move(name), std::move(value_name), target, std::move(help));
  option.positional = true;
  return option;
}

Option& Options::add_choice(Option option, const std::vector<std::string>& names,
                            std::function<void(std::size_t)> choose) {
  option.value_name = fmt::format("{}", fmt::join(names, "|"));
  option.choices = names;
  option.assign = [names, choose = std::move(choose)](std::string_view text) {
    choose(parse_choice(text, names));
  };
  return add(std::move(option));
}

void Options::parse(const std::vector<std::string>& arguments) {
  const std::vector<Setting> flags = read_flags(options_, arguments);
  assign(options_, flags);
  assign(options_, read_environment(options_));
  for (const Setting& flag : flags) {
    if (options_[flag.option].name != "config") continue;
    assign(options_, read_config(options_, TextFile::open(flag.value)));
  }
}

bool Options::given(std::string_view name) const {
  const auto option = std::ranges::find(options_, name, &Option::name);
  return option != options_.end() && option->given;
}

}  // namespace ghost::cli
