#include "engine/rules/rule_table.hpp"

#include <climits>

#include "engine/text/parsing.hpp"
#include "engine/words/letters.hpp"

namespace ghost {
namespace {

template <auto member>
RuleSpec number_rule(std::string_view name, int low, int high, std::string_view help) {
  const auto get = [](const Rules& rules) { return static_cast<int>(rules.*member); };
  const auto store = [](Rules& rules, int value) {
    rules.*member = static_cast<std::remove_reference_t<decltype(rules.*member)>>(value);
  };
  return {name, help, get, store, low, high};
}

template <auto member>
RuleSpec choice_rule(std::string_view name, std::vector<std::string> choices,
                     std::string_view help) {
  RuleSpec rule = number_rule<member>(name, 0, static_cast<int>(choices.size()) - 1, help);
  rule.choices = std::move(choices);
  return rule;
}

RuleSpec variant_rule() {
  const auto get = [](const Rules& rules) {
    return static_cast<int>(std::ranges::find(variants, rules.variant) - variants.begin());
  };
  const auto store = [](Rules& rules, int value) { rules.variant = variants[value]; };
  RuleSpec rule{"variant", "where a move may put its letter", get, store, 0, variants.size() - 1};
  for (const Variant& variant : variants) rule.choices.emplace_back(variant.name);
  return rule;
}

}  // namespace

std::span<const RuleSpec> rule_table() {
  static const std::array table{
      variant_rule(),
      RuleSpec{
          "alphabet",
          "the letters in play (default: a-z): a language's code, or up to 64 letters in order"},
      number_rule<&Rules::players>("players", min_players, max_players, "seats in a match"),
      number_rule<&Rules::lives>("lives", 1, max_lives,
                                 "rounds that a seat loses before it is out"),
      number_rule<&Rules::rounds>(
          "rounds", 0, INT_MAX,
          "end a match after this many rounds; 0 plays until one seat is left"),
      number_rule<&Rules::min_length>("min-length", 1, max_word_length,
                                      "letters in the shortest word"),
      // An opening must leave room for a letter.
      number_rule<&Rules::opening>("opening", 0, max_word_length - 1,
                                   "start each round with this many random letters"),
      choice_rule<&Rules::completion>("completion", {"called", "automatic"},
                                      "whether a finished word must be challenged"),
      choice_rule<&Rules::disclosure>("dictionary", {"open", "private"},
                                      "whether bots are given the referee's words"),
      choice_rule<&Rules::no_repeats>("no-repeats", {"false", "true"},
                                      "ban a word that ended a round for the rest of its match")};
  return table;
}

std::string RuleSpec::text(const Rules& rules) const {
  if (is_alphabet()) return std::string{rules.alphabet.name()};
  return choices.empty() ? std::to_string(get(rules)) : choices[get(rules)];
}

void RuleSpec::set(Rules& rules, std::int64_t value) const {
  check_range(name, value, low, high);
  store(rules, static_cast<int>(value));
}

void RuleSpec::parse(Rules& rules, std::string_view text) const {
  if (is_alphabet()) {
    rules.alphabet = Alphabet{text};
  } else {
    store(rules, choices.empty() ? parse_in_range(text, low, high) : parse_choice(text, choices));
  }
}

const RuleSpec& find_rule(std::string_view name) {
  const auto rule = std::ranges::find(rule_table(), name, &RuleSpec::name);
  if (rule == rule_table().end()) throw InputError{quote(name) + " is not a rule"};
  return *rule;
}

void check_rules(const Rules& rules) {
  for (const RuleSpec& rule : rule_table()) {
    if (!rule.is_alphabet()) check_range(rule.name, rule.get(rules), rule.low, rule.high);
  }
}

void check_house_word_count(std::size_t count) {
  if (count <= max_house_words) return;
  throw InputError{fmt::format("that is over the limit of {} house words", max_house_words)};
}

std::vector<std::string> encode_house_words(std::vector<std::string> words,
                                            const Alphabet& alphabet) {
  check_house_word_count(words.size());
  for (std::string& word : words) word = alphabet.encode_checked(word).view();
  return words;
}

void check_range(std::string_view what, std::int64_t value, int low, int high) {
  if (value >= low && value <= high) return;
  throw InputError{what, fmt::format("{} is not from {} to {}", value, low, high)};
}

}  // namespace ghost
