// Parses the lines of a word list: the word, a title, and counts in any country's number format.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/text/text_file.hpp"
#include "engine/words/word_form.hpp"

namespace ghost {

struct WordRow {
  std::string_view word;
  WordForm form{};
  std::string_view second_column;
  bool has_count = false;  // in its second column
};

/// Reads one line, and the lines over which its quoted second column runs. Returns an empty word
/// for a line that is empty or a comment, and none at the end. Throws InputError on binary data.
std::optional<WordRow> read_word_row(TextFile& file);

/// Moves past a title or a row of column headings at the top. Returns whether there was one that
/// could be mistaken for a word. Throws InputError if the headings put the words second.
bool skip_title(TextFile& file);

/// Whether `text` is a number that is not negative, with any marks between its groups of digits.
bool is_count(std::string_view text);

/// "1.200" alone could be either number, so the whole column decides: a point or a comma groups
/// thousands if it always stands before exactly three digits. What is then no number counts as 0.
std::vector<double> read_counts(std::span<const std::string_view> column);

}  // namespace ghost
