// What the user has said about how to read a word list.
#pragma once

#include <optional>

#include "engine/word_files/word_form.hpp"

namespace ghost {

enum class Names { skip, keep };

inline constexpr std::size_t max_word_column = 32;

/// Where in a line the words are.
struct WordColumn {
  enum class Kind {
    automatic,
    numbered,
    all,   // every cell is an entry
    line,  // the whole line is one, exactly as it is written
  };

  Kind kind = Kind::automatic;
  std::size_t index = 0;  // of a numbered one, from 0
};

struct ListOptions {
  Alphabet alphabet;
  Speller speller = spell_plainly;
  Names names = Names::skip;
  WordColumn column;
  std::optional<std::size_t> title_lines;  // found from the list if not given

  Spelling spell(std::string_view entry) const {
    return entry.empty() ? Spelling{WordForm::punctuated} : speller(alphabet, entry);
  }
};

}  // namespace ghost
