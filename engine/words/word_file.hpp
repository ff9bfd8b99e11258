// Reads a word list file, which may have a title, comments, capitals or a second column.
#pragma once

#include <string>
#include <vector>

#include "engine/text/text_file.hpp"
#include "engine/words/word_form.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

/// Debian's `wamerican`.
inline constexpr const char* default_word_file = "/usr/share/dict/american-english";

enum class Names { skip, keep };

struct ListOptions {
  Alphabet alphabet;
  Speller speller = spell_plainly;
  Names names = Names::skip;
};

struct WordFile {
  WordList words;
  /// One line for the user: how many words were read, and how many were skipped and why.
  std::string summary;
  /// From the second column, by a word's index; 0 where it has none. Empty unless most have one.
  std::vector<double> counts;
};

/// Throws InputError if the file is not text or has no usable word.
WordFile read_word_file(TextFile file, const ListOptions& options = {});

}  // namespace ghost
