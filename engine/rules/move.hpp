// A seat's move, and the list of a round's moves.
#pragma once

#include <array>
#include <cstdint>

#include "engine/words/letters.hpp"

namespace ghost {

class Move {
 public:
  /// Appends a letter.
  static constexpr Move add(char letter) { return insert(letter, 0); }
  /// Puts a letter in front of the last `letters_after` letters of the sequence.
  static constexpr Move insert(char letter, int letters_after) {
    return {letter, static_cast<std::int8_t>(letters_after)};
  }
  static constexpr Move challenge() { return {0, -1}; }

  constexpr Move() = default;

  constexpr bool is_challenge() const { return letters_after_ < 0; }
  constexpr char letter() const { return letter_; }
  constexpr int letters_after() const { return letters_after_; }
  constexpr bool operator==(const Move&) const = default;

 private:
  constexpr Move(char letter, std::int8_t after) : letter_{letter}, letters_after_{after} {}

  char letter_ = 0;
  std::int8_t letters_after_ = 0;
};

/// Has room for the longest word and a challenge, so it never allocates.
class MoveList {
 public:
  constexpr int size() const { return size_; }
  constexpr Move operator[](int turn) const { return moves_[turn]; }
  constexpr auto begin() const { return moves_.begin(); }
  constexpr auto end() const { return moves_.begin() + size_; }
  constexpr void push_back(Move move) { moves_[size_++] = move; }
  constexpr bool operator==(const MoveList&) const = default;

 private:
  std::array<Move, max_word_length + 1> moves_{};
  std::uint8_t size_ = 0;
};

}  // namespace ghost
