// Reads a word list with what the engine lacks: Unicode and JSON.
#pragma once

#include "engine/word_files/word_file.hpp"

namespace ghost {

/// As `read_word_file`, with `spell_entry` as the speller. Throws InputError.
WordFile read_published_list(TextFile file, ListOptions options = {});

}  // namespace ghost
