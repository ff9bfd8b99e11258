// The lexicon's words that one cipher word may still stand for.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/cipher/key.hpp"
#include "engine/cipher/lexicon.hpp"

namespace ghost::cipher {

/// Some of the words in one block of the lexicon.
struct Chunk {
  std::uint64_t bits;
  std::uint32_t block;

  Lexicon::WordId first() const { return block * Lexicon::block_size + std::countr_zero(bits); }
};

/// Appends the words that have the shape of a cipher word and that some key gives for it.
void append_fitting(const Lexicon& lexicon, const Shape& shape, KeyKind kind,
                    std::vector<Chunk>& chunks);

/// A view of chunks that are stored elsewhere, in ascending order. None of them is empty.
class Candidates {
 public:
  Candidates() = default;
  explicit Candidates(std::span<Chunk> chunks) : chunks_{chunks} { compact(); }

  bool empty() const { return count_ == 0; }
  int count() const { return count_; }
  std::span<const Chunk> chunks() const { return chunks_; }
  Lexicon::WordId cheapest() const { return chunks_.front().first(); }

  /// Makes this a view of a copy at the front of `storage`, and returns the rest of that.
  std::span<Chunk> move_to(std::span<Chunk> storage);

  void drop_cheapest();
  /// Returns whether any word was dropped.
  bool drop_above(const Lexicon& lexicon, Cost highest);
  /// Drops the words that no longer fit, after the options of `letters` shrank from `before`.
  void narrow(const Lexicon& lexicon, std::string_view letters, const ByLetter<LetterSet>& before,
              const ByLetter<LetterSet>& now);

  /// Which of the `wanted` letters some word has in `slot`.
  LetterSet letters_in(const Lexicon& lexicon, std::size_t slot, LetterSet wanted) const;

 private:
  void compact();

  std::span<Chunk> chunks_;
  int count_ = 0;
};

}  // namespace ghost::cipher
