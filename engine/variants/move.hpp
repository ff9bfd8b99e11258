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

  /// The same letter in the same place, after the sequence has been reversed.
  constexpr Move after_reversing() const {
    return {letter_, static_cast<std::int8_t>(place_ | reverses_flag)};
  }

  constexpr bool is_challenge() const { return place_ < 0; }
  constexpr bool appends() const { return place_ == 0; }
  /// The rest are not for a challenge.
  constexpr char letter() const { return letter_; }
  constexpr int letters_after() const { return place_ & ~reverses_flag; }
  constexpr bool reverses() const { return (place_ & reverses_flag) != 0; }

  constexpr void apply(Sequence& sequence) const {
    if (appends()) return sequence.push_back(letter_);
    if (reverses()) sequence.reverse();
    sequence.insert(sequence.size() - letters_after(), letter_);
  }
  constexpr void undo(Sequence& sequence) const {
    sequence.erase(sequence.size() - 1 - letters_after());
    if (reverses()) sequence.reverse();
  }
  constexpr Sequence applied_to(Sequence sequence) const {
    apply(sequence);
    return sequence;
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  static constexpr int reverses_flag = max_word_length;

  constexpr Move(char letter, std::int8_t place) : letter_{letter}, place_{place} {}

  char letter_ = 0;
  std::int8_t place_ = 0;  // `letters_after` and `reverses_flag`, or -1 for a challenge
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
