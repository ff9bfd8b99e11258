// Each rule's name, limits and encodings. The flags, the protocol, the database and the library all
// read this table, so a new rule needs only a member of `Rules` and a row in rule_table.cpp.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules.hpp"

namespace ghost {

/// A rule's value is a number, an index into its `choices`, or the alphabet's name. Where a message
/// lacks the rule, it has the value 0; where a database or a command line does, the default in
/// `Rules`.
struct RuleSpec {
  std::string_view name;  // of its flag and of its stored setting, so it never changes
  std::string_view help;
  int (*get)(const Rules&) = nullptr;  // null if its value is not a number
  void (*store)(Rules&, int) = nullptr;
  int low = 0;
  int high = 0;
  std::vector<std::string> choices;

  bool is_alphabet() const { return get == nullptr; }
  bool is_switch() const { return !choices.empty() && choices.front() == "false"; }
  std::string text(const Rules& rules) const;
  /// Both throw InputError for a value that the rule cannot have.
  void set(Rules& rules, std::int64_t value) const;
  void parse(Rules& rules, std::string_view text) const;
};

std::span<const RuleSpec> rule_table();

/// All of these throw InputError.
const RuleSpec& find_rule(std::string_view name);
void check_rules(const Rules& rules);
void check_house_word_count(std::size_t count);
/// From UTF-8 to the engine's form.
std::vector<std::string> encode_house_words(std::vector<std::string> words,
                                            const Alphabet& alphabet);
void check_range(std::string_view what, std::int64_t value, int low, int high);

}  // namespace ghost
