// Finds the moves that lead from one sequence toward each of many words.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "engine/variants/packed_words.hpp"
#include "engine/variants/variant.hpp"

namespace ghost {

/// A move is a letter in a numbered place. Two places may give the same sequence.
class MoveFinder {
 public:
  /// Not for plain GHOST, whose moves a trie lists. The variant must outlive this.
  MoveFinder(const Variant& variant, const Sequence& sequence)
      : variant_{&variant},
        sequence_{sequence},
        // A first letter has only one place.
        placement_{sequence.empty() ? Placement::anywhere : variant.placement},
        reverses_{variant.may_reverse && !std::equal(sequence.view().begin(), sequence.view().end(),
                                                     sequence.view().rbegin())} {}

  const Sequence& sequence() const { return sequence_; }

  /// At either end they are: after, before, and the same two with the sequence reversed.
  int places() const {
    if (placement_ == Placement::either_end) return reverses_ ? 4 : 2;
    return placement_ == Placement::anywhere ? sequence_.size() + 1 : 1;
  }

  Move move(int place, char letter) const {
    if (placement_ == Placement::anywhere) return Move::insert(letter, place);
    if (placement_ == Placement::in_order) return variant_->move_adding(sequence_, letter);
    const Move move = Move::insert(letter, place % 2 * sequence_.size());
    return place < 2 ? move : move.after_reversing();
  }

  int place(Move move) const {
    if (placement_ == Placement::in_order) return 0;
    if (placement_ == Placement::anywhere) return move.letters_after();
    return (move.reverses() ? 2 : 0) + (move.letters_after() > 0 ? 1 : 0);
  }

  /// The place whose sequences are those of `place` reversed, or `place` if nobody may reverse.
  int mirror(int place) const { return variant_->may_reverse ? places() - 1 - place : place; }

  /// Whether the variant names the resulting sequence by this move, and not by another.
  bool is_first(int place, char letter) const {
    if (place == 0) return true;
    const int size = sequence_.size();
    if (placement_ == Placement::anywhere) return letter != sequence_[size - place];
    if (letter != sequence_[0] && letter != sequence_[size - 1]) return true;
    const Move own = move(place, letter);
    return variant_->move_between(sequence_, own.applied_to(sequence_)) == own;
  }

  /// Calls `visit(place, letter, 1 << i)` for the moves after which the sequence leads to the i-th
  /// of up to 64 words. To save branches, a move may come twice, and the letter may be
  /// `PackedWords::boundary`.
  void toward(std::span<const PackedWords::Word> words, const auto& visit) const {
    const auto for_each_word = [&](const auto& find) {
      for (std::uint64_t bit = 1; const PackedWords::Word word : words) {
        find(word, [&](int place, char letter) { visit(place, letter, bit); });
        bit <<= 1;
      }
    };
    if (placement_ == Placement::either_end) {
      for_each_word([&](auto word, const auto& found) { at_ends(word, found); });
    } else if (placement_ == Placement::anywhere) {
      for_each_word([&](auto word, const auto& found) { in_gaps(word, found); });
    } else {
      for_each_word([&](auto word, const auto& found) { into_pool(word, found); });
    }
  }

 private:
  void at_ends(PackedWords::Word word, const auto& visit) const {
    const int size = sequence_.size();
    // Where the part of the sequence so far ends in the word, and where its reversal starts.
    std::uint64_t forward = word.positions_of(sequence_[0]).bits();
    std::uint64_t backward = reverses_ ? forward : 0;
    for (int at = 1; at < size; ++at) {
      const std::uint64_t found = word.positions_of(sequence_[at]).bits();
      forward = forward << 1 & found;
      backward = backward >> 1 & found;
    }
    for (const int start : Positions{forward >> (size - 1) | backward}) {
      const int place = Positions{backward}.contains(start) ? 2 : 0;
      visit(place, word[start + size]);
      visit(place + 1, word[start - 1]);
    }
  }

  /// A gap takes the letters between the earliest match of what is before it and the latest match
  /// of what is after it.
  void in_gaps(PackedWords::Word word, const auto& visit) const {
    const int size = sequence_.size();
    // NOLINTNEXTLINE(*-member-init): filled up to `size`
    std::array<std::uint64_t, max_word_length + 1> late_enough;
    late_enough[0] = word.positions().bits();
    std::uint64_t found = late_enough[0];
    for (int gap = 0; gap < size; ++gap) {
      found = word.positions_of(sequence_[gap]).bits() & late_enough[gap];
      late_enough[gap + 1] = found ^ -found;  // all above its lowest bit, if it has one
    }
    if (found == 0) return;
    std::uint64_t early_enough = word.positions().bits();
    for (int gap = size;; --gap) {
      for (const int at : Positions{late_enough[gap] & early_enough}) visit(size - gap, word[at]);
      if (gap == 0) return;
      early_enough =
          std::bit_floor(word.positions_of(sequence_[gap - 1]).bits() & early_enough) - 1;
    }
  }

  void into_pool(PackedWords::Word word, const auto& visit) const {
    Positions left = word.positions();
    for (const char letter : sequence_.view()) {
      const Positions found = word.positions_of(letter) & left;
      if (found.empty()) return;
      left.erase(found.front());
    }
    for (const int at : left) visit(0, word[at]);
  }

  const Variant* variant_;
  Sequence sequence_;
  Placement placement_;
  bool reverses_;  // whether reversing is allowed and changes the sequence
};

}  // namespace ghost
