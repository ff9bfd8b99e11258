// The datasets of the pair-swap cipher problem (ICPC Fukuoka 2011, problem C).
#pragma once

#include <optional>
#include <string>

#include "engine/text/text_file.hpp"
#include "engine/words/word_list.hpp"

namespace ghost {

/// All in lower case.
struct Dataset {
  WordList candidates;
  std::string ciphertext;  // single spaces between the words, and no period
};

/// Returns none at the closing 0 or the end of the file. Throws InputError.
std::optional<Dataset> read_dataset(TextFile& file);

}  // namespace ghost
