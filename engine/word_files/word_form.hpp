// Says whether an entry of a word list is a word of an alphabet, and how it is written.
#pragma once

#include <string_view>

#include "engine/words/alphabet.hpp"

namespace ghost {

enum class WordForm {
  lower_case,
  capitalised,  // some capitals, or a single one
  capitals,
  too_long,
  other_letters,
  punctuated,
  not_utf8,
};

struct Spelling {
  WordForm form{};
  Sequence letters;  // of a word

  bool is_word() const { return form <= WordForm::capitals; }
};

/// The engine has no Unicode tables, so a caller that has them can give a better one.
using Speller = Spelling (*)(const Alphabet& alphabet, std::string_view entry);

/// Knows the capitals A-Z, and takes every other character exactly as it is written.
Spelling spell_plainly(const Alphabet& alphabet, std::string_view entry);

/// The form of a word in which so many of the letters are capitals.
constexpr WordForm form_of_word(std::ptrdiff_t capitals, bool has_lower_case) {
  if (capitals == 0) return WordForm::lower_case;
  return capitals == 1 || has_lower_case ? WordForm::capitalised : WordForm::capitals;
}

}  // namespace ghost
