// Cracks a text of any length under one key, without being told how many of its words are unlisted.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/cipher/cracker.hpp"

namespace ghost::cipher {

struct WholeRanking {
  /// As from `Cracker::crack` if there is no unlisted word. Otherwise the readings are the
  /// likeliest that were found, and the verdict is unknown, as nothing is proved about them.
  Ranking ranking;
  /// The first reading's distinct words that the list lacks, in the order of the text.
  std::vector<std::string> unlisted;
  /// The cipher letters that only those words have, and that the rest of the key leaves open.
  LetterSet guessed;
};

/// The ciphertext is from `words_of`. A reading with unlisted words is given if it is much more
/// like language than like random letters, or has no more of them than the puzzle allows.
WholeRanking crack_whole(const Cracker& cracker, const Puzzle& puzzle, std::size_t count,
                         const std::function<bool()>& should_stop);

/// Whether one key seems to serve all these lines. It looks at the first few, for a short time.
bool share_a_key(const Cracker& cracker, std::span<const std::string_view> lines);

}  // namespace ghost::cipher
