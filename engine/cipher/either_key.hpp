// Cracks a text without being told the kind of its key, or whether it has names.
#pragma once

#include "engine/cipher/whole_text.hpp"

namespace ghost::cipher {

struct KeyedRanking {
  KeyKind kind = KeyKind::pairs;
  WholeRanking whole;
};

/// `puzzles` has one text under each kind of key that its clues allow, pairs first. The result is
/// the ranking whose first reading is likeliest. A line that may have unlisted words gets just as
/// many, with blanks; any other text gets as many as it needs.
KeyedRanking crack_either(const Cracker& cracker, std::span<const Puzzle> puzzles, bool is_whole,
                          std::size_t count, const std::function<bool()>& should_stop);

}  // namespace ghost::cipher
