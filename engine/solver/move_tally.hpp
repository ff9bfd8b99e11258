// Counts, for every move from one sequence, the words that it leads toward.
#pragma once

#include <vector>

#include "engine/variants/move_finder.hpp"

namespace ghost {

/// What is known about the words after a move.
struct MoveCounts {
  std::int32_t words = 0;     // that the sequence then leads to
  std::int32_t finished = 0;  // that it then is
  std::int32_t possible = 0;  // that it can still become, which may take a reversal
  std::int32_t losing = 0;    // those of `possible` that the player in question would complete
};

/// Some words, and after a tally which of them each move keeps possible.
struct Candidates {
  std::vector<WordId> ids;
  /// For each 64 of `ids`, a bit set for each of the tally's slots. Empty if that is too much.
  std::vector<std::uint64_t> by_slot;
};

/// It has a slot for each place and letter, and reuses its memory for the next sequence.
class MoveTally {
 public:
  MoveTally(const Variant& variant, int letter_count)
      : variant_{&variant}, finder_{variant, {}}, stride_{letter_count + 1} {}

  /// Starts from no words. A word is losing if its last letter is at one of `losing`.
  void start(const Sequence& sequence, Positions losing);
  /// Counts each of the candidates that the sequence can become, `weight` times. `by_slot` is
  /// filled if it takes at most `max_bytes`.
  void add(const PackedWords& words, Candidates& candidates, int weight, std::size_t max_bytes);
  /// Takes each move's counts from `counts_of(the sequence that it makes)`, which knows nothing of
  /// reversing. A word that has a sequence both ways is then `possible` twice, which is harmless.
  void fill(const auto& counts_of) {
    for (int place = 0; place < finder_.places(); ++place) {
      for (const char letter : LetterSet::first(stride_ - 1)) {
        const Move move = finder_.move(place, letter);
        MoveCounts& own = counts_[slot(place, letter)];
        own = counts_of(move.applied_to(finder_.sequence()));
        if (finder_.mirror(place) >= place) continue;
        MoveCounts& reversed = counts_[slot(finder_.mirror(place), letter)];
        reversed.possible = own.possible += reversed.possible;
        reversed.losing = own.losing += reversed.losing;
      }
    }
  }
  /// Those of the candidates of an `add` that are still possible after `move`.
  void select(const Candidates& candidates, Move move, std::vector<WordId>& selected) const;

  /// By slot.
  std::vector<MoveCounts>& counts() { return counts_; }
  MoveCounts& counts(Move move) { return counts_[slot(finder_.place(move), move.letter())]; }

  /// Calls `visit(move, counts)` once for each sequence that a move makes and that has words.
  void for_each_move(const auto& visit) const {
    for (int place = 0; place < finder_.places(); ++place) {
      for (int index = 0; index < stride_ - 1; ++index) {
        const char letter = letter_at(index);
        const MoveCounts& counts = counts_[slot(place, letter)];
        if (counts.words > 0 && finder_.is_first(place, letter)) {
          visit(finder_.move(place, letter), counts);
        }
      }
    }
  }

 private:
  static constexpr std::size_t block_size = 64;  // words

  void add_block(std::span<const std::uint64_t> sets, std::uint64_t finished, std::uint64_t losing,
                 int weight);
  /// A place's first slot is that of the boundary, which is never read.
  int slot(int place, char letter) const {
    return place * stride_ + static_cast<std::uint8_t>(letter - PackedWords::boundary);
  }

  const Variant* variant_;
  MoveFinder finder_;
  int stride_;
  Positions losing_;
  std::vector<MoveCounts> counts_;
};

}  // namespace ghost
