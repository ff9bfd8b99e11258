// The options that choose a word list and set the rules.
#pragma once

#include <string>

#include "common/cli/log.hpp"
#include "common/cli/options.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/word_files/word_file.hpp"

namespace ghost::cli {

struct WordOptions {
  std::string path;  // empty for the default list
  bool keep_names = false;
  WordColumn column;
  std::optional<std::size_t> title_lines;
  /// Whether the default list keeps its slurs and obscenities. A list that is named always does.
  bool is_for_reading = false;

  bool is_default() const { return path.empty(); }
  std::string file() const { return is_default() ? default_word_file : path; }

  void declare(Options& options, std::string help = "the word list, one word a line");
  /// Throws InputError.
  TextFile open() const;
  /// Both read the list and log its summary. They throw InputError.
  WordFile read(TextFile text, const Log& log, const Alphabet& alphabet) const;
  WordFile read(const Log& log, const Alphabet& alphabet = {}) const {
    return read(open(), log, alphabet);
  }
};

void declare_alphabet(Options& options, Alphabet& alphabet, std::string_view help);
void declare_rule(Options& options, const RuleSpec& rule, Rules& rules);

}  // namespace ghost::cli
