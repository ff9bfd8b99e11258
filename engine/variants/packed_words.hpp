// Words laid out so that one vector instruction finds a letter in sixteen places.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/words/solving_rules.hpp"
#include "engine/words/trie.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace ghost {

using WordId = std::uint32_t;

class PackedWords {
 public:
  /// Stands before and after every word.
  static constexpr char boundary = letter_at(-1);

  class Word {
   public:
    Word() = default;

    void prefetch() const {
      __builtin_prefetch(letters_);
      __builtin_prefetch(letters_ + stride - 1);
    }
    std::string_view view() const { return {letters_, static_cast<std::size_t>(size_)}; }
    int size() const { return size_; }
    /// From -1 to `size()`.
    char operator[](int position) const { return letters_[position]; }
    Positions positions() const { return Positions{~std::uint64_t{0} >> (64 - size_)}; }

    Positions positions_of(char letter) const {
      std::uint64_t found = matches(letters_, letter);
      for (int at = stride; at < size_; at += stride) found |= matches(letters_ + at, letter) << at;
      return Positions{found} & positions();
    }

   private:
    friend PackedWords;

    Word(const char* letters, int size) : letters_{letters}, size_{size} {}

    const char* letters_;
    int size_;
  };

  PackedWords() = default;
  /// In the alphabet's order.
  explicit PackedWords(const Trie& trie);

  /// Words are not empty, and are numbered from 0.
  void push_back(std::string_view word) {
    const std::size_t end = starts_.back() + word.size() + 1;
    if (end + stride > text_.size()) text_.resize(2 * (end + stride), boundary);
    std::ranges::copy(word, &text_[starts_.back()]);
    starts_.push_back(static_cast<std::uint32_t>(end));
  }

  std::size_t size() const { return starts_.size() - 1; }
  Word operator[](WordId id) const {
    return {&text_[starts_[id]], static_cast<int>(starts_[id + 1] - starts_[id] - 1)};
  }

 private:
  static constexpr int stride = 16;

  /// A bit for each of the next `stride` characters.
  static std::uint64_t matches(const char* text, char letter) {
#ifdef __SSE2__
    // NOLINTNEXTLINE(*-reinterpret-cast): the instruction's way to read unaligned bytes
    const __m128i characters = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
    return _mm_movemask_epi8(_mm_cmpeq_epi8(characters, _mm_set1_epi8(letter)));
#else
    std::uint64_t found = 0;
    for (int at = 0; at < stride; ++at) found |= std::uint64_t{text[at] == letter} << at;
    return found;
#endif
  }

  std::string text_;  // has `stride` characters to spare
  std::vector<std::uint32_t> starts_{1};
};

}  // namespace ghost
