// Finds the moves that lead from one sequence toward each of many words.
#pragma once

#include <array>
#include <string_view>

#include "engine/variants/variant.hpp"

namespace ghost {

/// A move is a letter in a numbered place. Two places may give the same sequence.
class MoveFinder {
 public:
  static constexpr int max_places = max_word_length + 1;

  /// Not for plain GHOST, whose moves a trie lists. Both arguments must outlive this.
  MoveFinder(const Variant& variant, const Sequence& sequence)
      : variant_{&variant},
        sequence_{&sequence},
        // A first letter has only one place.
        placement_{sequence.empty() ? Placement::anywhere : variant.placement} {
    if (!variant.may_reverse) return;
    reversed_ = sequence;
    reversed_.reverse();
  }

  int places() const {
    switch (placement_) {
      case Placement::either_end: return variant_->may_reverse ? 4 : 2;
      case Placement::anywhere: return sequence_->size() + 1;
      default: return 1;
    }
  }

  Move move(int place, char letter) const {
    if (placement_ == Placement::anywhere) return Move::insert(letter, place);
    const Move move = place % 2 == 0 ? variant_->move_adding(*sequence_, letter)
                                     : Move::insert(letter, sequence_->size());
    return place < 2 ? move : move.after_reversing();
  }

  /// The place whose sequences are those of `place` reversed, or `place` if nobody may reverse.
  int mirror(int place) const { return places() == 4 ? 3 - place : place; }

  /// Whether `move` is the one that the variant names its sequence by.
  bool is_first(Move move) const {
    return move.appends() || placement_ == Placement::in_order ||
           variant_->move_between(*sequence_, move.applied_to(*sequence_)) == move;
  }

  /// Calls `visit(place, letters)` with the moves after which the sequence leads to `word`, which
  /// is `written`. No place comes twice.
  void toward(std::string_view word, const auto& visit) const {
    switch (placement_) {
      case Placement::anywhere: return in_gaps(word, visit);
      case Placement::in_order: return visit(0, left_over(word));
      default:
        at_ends(sequence_->view(), word, 0, visit);
        if (variant_->may_reverse) at_ends(reversed_.view(), word, 2, visit);
    }
  }

 private:
  void at_ends(std::string_view part, std::string_view word, int place, const auto& visit) const {
    LetterSet after;
    LetterSet before;
    for (auto at = word.find(part); at != std::string_view::npos; at = word.find(part, at + 1)) {
      if (at + part.size() < word.size()) after.insert(word[at + part.size()]);
      if (at > 0) before.insert(word[at - 1]);
    }
    visit(place, after);
    visit(place + 1, before);
  }

  /// A gap takes the letters between the earliest match of what is before it and the latest match
  /// of what is after it.
  void in_gaps(std::string_view word, const auto& visit) const {
    const int size = sequence_->size();
    std::array<std::size_t, max_places> earliest;  // NOLINT(*-member-init): filled up to `size`
    earliest[0] = 0;
    for (int gap = 0; gap < size; ++gap) {
      earliest[gap + 1] = word.find((*sequence_)[gap], earliest[gap]) + 1;
      if (earliest[gap + 1] == 0) return;
    }
    std::size_t latest = word.size();
    for (int gap = size;; --gap) {
      LetterSet letters;
      for (std::size_t at = earliest[gap]; at < latest; ++at) letters.insert(word[at]);
      visit(size - gap, letters);
      if (gap == 0) return;
      latest = word.rfind((*sequence_)[gap - 1], latest - 1);
    }
  }

  LetterSet left_over(std::string_view word) const {
    std::string_view pool = sequence_->view();
    LetterSet letters;
    for (const char letter : word) {
      if (pool.starts_with(letter)) {
        pool.remove_prefix(1);
      } else {
        letters.insert(letter);
      }
    }
    return pool.empty() ? letters : LetterSet{};
  }

  const Variant* variant_;
  const Sequence* sequence_;
  Placement placement_;
  Sequence reversed_;
};

}  // namespace ghost
