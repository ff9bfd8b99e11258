#include "common/cli/game_options.hpp"

#include <filesystem>

#include <fmt/ranges.h>

#include "common/text/spelling.hpp"

namespace ghost::cli {

void WordOptions::declare(Options& options, std::string help) {
  options.text("words", "FILE", path, std::move(help));
  options.flag("keep-names", keep_names, "keep the capitalised entries of a lower-case list");
}

WordFile WordOptions::read(const Log& log, const Alphabet& alphabet) const {
  if (path == default_word_file && !std::filesystem::exists(path)) {
    throw InputError{path, "is missing; install the package wamerican, or give --words FILE"};
  }
  WordFile file = read_word_file(TextFile::open(path),
                                 {alphabet, spell_entry, keep_names ? Names::keep : Names::skip});
  log.info("{}", file.summary);
  return file;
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
