// Reads what people and their files write as letters of a game's alphabet.
#pragma once

#include <optional>
#include <string_view>

#include "engine/word_files/word_form.hpp"

namespace ghost {

/// From a language's code or the letters themselves, in any case and any normal form.
/// Throws InputError.
Alphabet parse_alphabet(std::string_view text);

/// `text` in NFC and lower case, with letters outside the alphabet folded to their base letters if
/// it `folds()`. Nothing if other characters are left, or more than 64 letters.
std::optional<Sequence> spell(const Alphabet& alphabet, std::string_view text);
/// The same, but throws InputError.
Sequence spell_checked(const Alphabet& alphabet, std::string_view text);

/// The `Speller` that reads a word list's entries as `spell` does.
Spelling spell_entry(const Alphabet& alphabet, std::string_view entry);

}  // namespace ghost
