#include "common/cli/game_options.hpp"

#include <filesystem>

#include <fmt/ranges.h>

#include "common/text/published_list.hpp"
#include "common/text/spelling.hpp"
#include "engine/word_files/offensive_words.hpp"

namespace ghost::cli {
namespace {

WordColumn parse_word_column(std::string_view text) {
  if (text == "auto") return {};
  if (text == "all") return {WordColumn::Kind::all};
  if (text == "line") return {WordColumn::Kind::line};
  const std::size_t number = parse_number<std::size_t>(text).value_or(0);
  if (number == 0 || number > max_word_column) {
    throw InputError{fmt::format("{} is not a number from 1 to {}, all, line or auto", quote(text),
                                 max_word_column)};
  }
  return {WordColumn::Kind::numbered, number - 1};
}

}  // namespace

void WordOptions::declare(Options& options, std::string help) {
  options.add({"words", "FILE", std::move(help), default_word_file, [this](std::string_view text) {
                 if (text.empty()) throw InputError{"give a file"};
                 path = text;
               }});
  options.flag("keep-names", keep_names, "keep the capitalised entries of a lower-case list");
  options.add({"word-column", "N|all|line",
               "the list's column of words, from 1; or all its columns; or each whole line", "auto",
               [this](std::string_view text) { column = parse_word_column(text); }});
  options.add({"title-lines", "N", "the lines at the top of the list that are not words", "auto",
               [this](std::string_view text) {
                 title_lines.reset();
                 if (text != "auto") title_lines = parse_in_range<std::size_t>(text, 0, 1'000'000);
               }});
}

TextFile WordOptions::open() const {
  if (is_default() && !std::filesystem::exists(file())) {
    throw InputError{file(), "is missing; install the package wamerican, or give --words FILE"};
  }
  return TextFile::open(file());
}

WordFile WordOptions::read(TextFile text, const Log& log, const Alphabet& alphabet) const {
  WordFile list =
      read_published_list(std::move(text), {.alphabet = alphabet,
                                            .names = keep_names ? Names::keep : Names::skip,
                                            .column = column,
                                            .title_lines = title_lines});
  if (is_default() && !is_for_reading) {
    const std::size_t all = list.words.size();
    list.words = without_offensive_words(list.words);
    list.summary += fmt::format("; left out {} slurs and obscenities", all - list.words.size());
  }
  log.info("{}", list.summary);
  return list;
}

void declare_alphabet(Options& options, Alphabet& alphabet, std::string_view help) {
  options.add({"alphabet", "CODE|LETTERS",
               fmt::format("{}; the codes are {}", help, fmt::join(Alphabet::codes(), ", ")), "",
               [&alphabet](std::string_view text) { alphabet = parse_alphabet(text); }});
}

void declare_rule(Options& options, const RuleSpec& rule, Rules& rules) {
  if (rule.is_alphabet()) return declare_alphabet(options, rules.alphabet, rule.help);
  Option option{std::string{rule.name}, "N", std::string{rule.help}, rule.text(rules),
                [&](std::string_view text) { rule.parse(rules, text); }};
  const auto choose = [&](std::size_t choice) { rule.store(rules, static_cast<int>(choice)); };
  if (rule.is_switch()) {
    options.add_switch(option.name, option.help, choose);
  } else if (rule.choices.empty()) {
    options.add(option);
  } else {
    options.add_choice(option, rule.choices, choose);
  }
}

}  // namespace ghost::cli
