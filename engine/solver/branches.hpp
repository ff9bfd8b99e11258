// Sorts the words that a sequence can still become by the moves that lead toward them.
#pragma once

#include <span>
#include <vector>

#include "engine/solver/word_index.hpp"
#include "engine/variants/move_finder.hpp"

namespace ghost {

/// A move, and what is known of the words that the sequence then leads to.
struct Branch {
  Positions endings;  // those of all words that it can still become, and perhaps more
  std::int32_t words = 0;
  std::int32_t odd_words = 0;  // of odd length
  std::int32_t finished = 0;   // the words that it is
  Move move;
  std::uint8_t place = 0;  // as a MoveFinder numbers it

  void merge(const Branch& other) {
    endings = endings | other.endings;
    words += other.words;
    odd_words += other.odd_words;
    finished += other.finished;
  }
};

using Changes = std::vector<const WordChange*>;

/// Holds the branches of one sequence at a time, and reuses its memory for the next.
class BranchFinder {
 public:
  /// With more words than this, it does not note which branch has which.
  static constexpr std::size_t max_noted_words = 4096;

  BranchFinder(const Variant& variant, int letter_count)
      : variant_{&variant}, letter_count_{letter_count} {}

  /// If a move may reverse, some branches may have no words, but only endings.
  void find(const Sequence& sequence, const WordIndex& index, std::span<const WordId> words,
            std::vector<Branch>& branches);
  /// Those of the `words` of the last `find` that a branch can still become.
  void select(const Sequence& sequence, const Branch& branch, std::span<const WordId> words,
              std::vector<WordId>& selected) const;
  /// Corrects a dictionary's branches for a match's changes, and drops those without words.
  void apply(const Sequence& sequence, const Changes& changes, std::vector<Branch>& branches);

 private:
  void count(const MoveFinder& finder, int length, std::string_view word, int weight,
             const auto& on_move);
  void collect(const MoveFinder& finder, const auto& visit);
  std::size_t slot(int place, char letter) const {
    return place * letter_count_ + letter_index(letter);
  }

  const Variant* variant_;
  int letter_count_;
  std::array<LetterSet, MoveFinder::max_places> used_;  // the slots that are not zero, by place
  std::vector<Branch> slots_;
  std::vector<std::uint64_t> members_;  // for each block of 64 words, a bit set for each slot
};

}  // namespace ghost
