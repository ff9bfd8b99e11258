// Turns text as people write it into the words that the solver looks up.
#pragma once

#include <string>
#include <string_view>

#include "engine/cipher/key.hpp"

namespace ghost::cipher {

/// Stands for a hyphen at the end of a line, which may or may not be a part of its word.
inline constexpr char line_break = '-';

/// The words of `text` in lower case, with single spaces between them. A word is a run of letters
/// a-z in either case, and of the straight or curly apostrophes and line breaks between them.
std::string words_of(std::string_view text);

/// `words` without any `line_break`.
std::string joined(std::string_view words);

/// Whether `words` seem to be letters that are run together, or cut into groups of one length.
bool lacks_word_breaks(std::string_view words);
/// The same, but not for so few letters as may be one long word, or a few of the same length.
bool surely_lacks_word_breaks(std::string_view words);

/// The most words that can be left unlisted with something still read. It is 0 without word breaks.
int most_unlisted(std::string_view words);

/// Whether `text` has a Latin letter with an accent, which `words_of` takes for punctuation.
bool has_accents(std::string_view text);

/// Applies a clue such as "x=e" or "xqz=the", with the cipher letters first. Throws InputError if
/// it has another form or contradicts the key.
void apply_clue(PartialKey& key, std::string_view clue);

}  // namespace ghost::cipher
