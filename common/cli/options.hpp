// A command's options, each declared once for parsing, help, manual pages and completion.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/text/parsing.hpp"

namespace ghost::cli {

struct Option {
  std::string name;
  std::string value_name;  // empty for a switch
  std::string help;
  std::string default_text;
  /// Stores a value, or throws InputError with the cause.
  std::function<void(std::string_view)> assign;

  std::vector<std::string> choices;
  std::string environment;  // the variable that can set it
  std::string group;        // its heading in the help
  /// It adds to the last of these options before it, and is dropped if that one is overridden.
  std::vector<std::string> qualifies;
  bool repeatable = false;
  bool positional = false;
  bool given = false;
};

/// Each declaration binds a variable, whose current value is the default. The returned Option can
/// be adjusted until the next declaration.
class Options {
 public:
  /// Starts a heading in the help.
  void group(std::string heading) { group_ = std::move(heading); }

  Option& add(Option option);
  Option& flag(std::string name, bool& target, std::string help);
  Option& add_switch(std::string name, std::string help, std::function<void(bool)> set);
  Option& text(std::string name, std::string value_name, std::string& target, std::string help);
  Option& texts(std::string name, std::string value_name, std::vector<std::string>& target,
                std::string help);
  Option& duration(std::string name, std::chrono::nanoseconds& target, std::string help,
                   std::chrono::nanoseconds shortest = {});
  /// An argument that needs no flag.
  Option& positional(std::string value_name, std::string& target, std::string help);

  /// A default outside the range means "not given", and is not shown.
  template <class Number>
  Option& number(std::string name, Number& target, std::type_identity_t<Number> low,
                 std::type_identity_t<Number> high, std::string help) {
    return add({std::move(name), "N", std::move(help),
                target >= low && target <= high ? fmt::format("{}", target) : "",
                [&target, low, high](auto text) { target = parse_in_range(text, low, high); }});
  }

  template <class Value>
  Option& choice(std::string name, Value& target,
                 const std::vector<std::pair<std::string, std::type_identity_t<Value>>>& values,
                 std::string help) {
    std::vector<std::string> names;
    std::string default_text;
    for (const auto& [value_name, value] : values) {
      names.push_back(value_name);
      if (value == target) default_text = value_name;
    }
    return add_choice({std::move(name), "", std::move(help), default_text}, names,
                      [&target, values](std::size_t chosen) { target = values[chosen].second; });
  }

  Option& add_choice(Option option, const std::vector<std::string>& names,
                     std::function<void(std::size_t)> choose);

  /// Assigns the options from the flags, then from the environment, then from `--config FILE`;
  /// the first of these to give an option wins. Throws InputError.
  void parse(const std::vector<std::string>& arguments);

  bool given(std::string_view name) const;
  const std::vector<Option>& all() const { return options_; }

 private:
  std::vector<Option> options_;
  std::string group_ = "Options";
};

}  // namespace ghost::cli
