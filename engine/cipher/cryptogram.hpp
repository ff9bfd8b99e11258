// Turns text as people write it into the words that the solver looks up.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/cipher/key.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::cipher {

/// The next line that is not empty. Throws InputError if it is too long or not UTF-8.
std::optional<std::string_view> read_cryptogram(TextFile& file);

/// The words of `text` in lower case, with single spaces between them. A word is a run of letters
/// a-z in either case, and of the straight or curly apostrophes between them.
std::string words_of(std::string_view text);

/// Whether `text` has a Latin letter with an accent, which `words_of` takes for punctuation.
bool has_accents(std::string_view text);

/// Applies a clue such as "x=e" or "xqz=the", with the cipher letters first. Throws InputError if
/// it has another form or contradicts the key.
void apply_clue(PartialKey& key, std::string_view clue);

}  // namespace ghost::cipher
