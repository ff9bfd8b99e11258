// Reads a word list file, which may have a title, comments, capitals, marks or more columns.
#pragma once

#include <string>
#include <vector>

#include "engine/text/text_file.hpp"
#include "engine/word_files/list_options.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

/// Debian's `wamerican`.
inline constexpr const char* default_word_file = "/usr/share/dict/american-english";

struct WordFile {
  WordList words;
  /// One line for the user: how the list was read, and what was skipped and why.
  std::string summary;
  /// By a word's index; 0 where it has none. Empty unless most have one, and they differ.
  std::vector<double> counts;
};

/// Throws InputError if the file is no list of words, or has no usable word.
WordFile read_word_file(TextFile file, const ListOptions& options = {});

}  // namespace ghost
