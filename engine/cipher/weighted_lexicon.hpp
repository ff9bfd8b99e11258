// A lexicon for running text, in which each word costs more the rarer it is.
#pragma once

#include "engine/cipher/lexicon.hpp"
#include "engine/words/commonness.hpp"
#include "engine/words/word_file.hpp"

namespace ghost::cipher {

/// Word lists are read without their apostrophes. Adding English contractions and a possessive of
/// every word doubles a lexicon, so it is done only for a text that has some.
enum class Apostrophes { leave_out, add };

/// Weighs the words by the file's counts, or if it has none by how common they are in English.
Lexicon weighted_lexicon(const WordFile& file, const Commonness& commonness,
                         Apostrophes apostrophes);

}  // namespace ghost::cipher
