// Keeps slurs and obscenities out of the default words, on which public rounds may end.
#pragma once

#include "engine/words/word_list.hpp"

namespace ghost {

WordList without_offensive_words(const WordList& words);

}  // namespace ghost
