// The exact search for a lexicon of a contest's size. Its steps are ten times as quick as those of
// `Search`, which is what the hardest puzzles of that size need.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/cipher/pairings.hpp"

namespace ghost::cipher {

struct FoundKeys {
  std::vector<Key> keys;  // each gives another plaintext
  bool was_stopped = false;
};

/// Finds two readings, or as many as there are, among at most `small_lexicon_size` words.
FoundKeys search_small_lexicon(const Lexicon& lexicon, std::string_view ciphertext, KeyKind kind,
                               const std::function<bool()>& should_stop);

}  // namespace ghost::cipher
