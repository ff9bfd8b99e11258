// Turns text as people write it into the words that the solver looks up.
#pragma once

#include <string>
#include <string_view>

#include "engine/cipher/key.hpp"

namespace ghost::cipher {

/// The words of `text` in lower case, with single spaces between them. A word is a run of letters
/// a-z in either case, and of the straight or curly apostrophes between them.
std::string words_of(std::string_view text);

/// Whether `text` has a Latin letter with an accent, which `words_of` takes for punctuation.
bool has_accents(std::string_view text);

/// Applies a clue such as "x=e" or "xqz=the", with the cipher letters first. Throws InputError if
/// it has another form or contradicts the key.
void apply_clue(PartialKey& key, std::string_view clue);

}  // namespace ghost::cipher
