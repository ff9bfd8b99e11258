// Tells the user how a word list was read, and which flag would read it another way.
#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/word_files/list_layout.hpp"

namespace ghost {

struct ReadingSummary {
  struct Skipped {
    std::size_t entries = 0;
    std::string_view example;
  };

  std::size_t kept = 0;  // with repeats
  std::map<WordForm, Skipped> skipped;
  std::size_t skipped_with_spaces = 0;
  std::size_t rows_without_entry = 0;
  std::size_t rows_with_unused_cells = 0;
  std::set<char> marks;
  bool has_counts = false;

  void skip(WordForm reason, std::string_view entry);

  /// One line. With no `words`, it is the cause of the list's refusal.
  std::string describe(std::size_t words, const ListLayout& layout,
                       const ListOptions& options) const;
};

}  // namespace ghost
