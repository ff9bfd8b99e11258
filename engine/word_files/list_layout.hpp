// The columns of a word list, and the entry that they give a row.
#pragma once

#include <optional>
#include <string_view>

#include "engine/word_files/list_options.hpp"
#include "engine/word_files/word_row.hpp"

namespace ghost {

struct ListEntry {
  std::string_view word;   // or whatever stands in its place, such as a phrase
  std::string_view marks;  // that stood behind it, as in "dusts%"
  std::string_view count;  // empty if it has none

  /// From a cell that may end in marks.
  static ListEntry from_cell(std::string_view cell);
};

struct ListLayout {
  Separator separator = Separator::delimiter;
  bool has_words_in_all_cells = false;
  std::size_t word_column = 0;
  std::optional<std::size_t> count_column;
  bool is_in_capitals = false;

  /// The last line above the words, if it is a title or headings that could pass for a word.
  std::string_view title;
  /// The first word, if it could as well be a heading, and its line.
  std::string_view doubtful_word;
  std::size_t doubtful_line = 0;

  ListEntry entry_of(const Row& row, const ListOptions& options) const;
};

}  // namespace ghost
