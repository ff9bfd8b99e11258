// The five games: which moves each allows, and when a sequence leads to a word.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/variants/move.hpp"
#include "engine/words/match_trie.hpp"

namespace ghost {

/// Where a move may put its letter.
enum class Placement : std::uint8_t { end, either_end, anywhere, in_order };

/// A move is identified by the sequence that results. Where several `Move`s give the same one, all
/// functions here return the first: not reversing if possible, and then as far right as possible.
struct Variant {
  std::string_view name;
  Placement placement;
  bool may_reverse;
  std::string_view move_phrase;  // as in "a player may ..."
  std::string_view verb;         // as in "GHO ... GHOST"

  /// Whether it is plain GHOST, whose positions are the trie's nodes.
  constexpr bool only_appends() const { return placement == Placement::end; }
  /// Whether a word may have letters in front of a sequence that leads to it.
  constexpr bool allows_prefix() const { return placement != Placement::end; }
  /// Whether a word may have other letters between those of a sequence that leads to it.
  constexpr bool allows_gaps() const { return placement >= Placement::anywhere; }
  constexpr bool ignores_order() const { return placement == Placement::in_order; }

  /// `letters` as this variant writes them: sorted if their order does not matter. A sequence is a
  /// word if it is the `written` form of one.
  constexpr Sequence written(Sequence letters) const {
    if (placement == Placement::in_order) letters.sort();
    return letters;
  }

  /// The move that turns `before` into `after`, if there is one. `after` need not be `written`.
  std::optional<Move> move_between(const Sequence& before, const Sequence& after) const;
  /// The move that a bare letter stands for: it is appended, or joins the pool.
  Move move_adding(const Sequence& sequence, char letter) const;
  /// Calls `visit(move)` once for each sequence that can be made with one of `letters`.
  void for_each_move(const Sequence& sequence, LetterSet letters, const auto& visit) const;

  /// Whether moves can make `word` of `sequence`. They always can if it is the word.
  bool leads_to(std::string_view sequence, std::string_view word) const;
  /// The same, but also if the sequence leads to it only once it is reversed.
  bool can_become(const Sequence& sequence, std::string_view word) const;
  /// The word of `words` that `sequence` is, and of several the first.
  std::optional<Sequence> word_made(const MatchTrie& words, const Sequence& sequence) const;

  constexpr bool operator==(const Variant& other) const { return name == other.name; }

 private:
  bool may_place(int letters_before, int letters_after) const;
};

/// A variant's index here is its number on the wire, so new ones go at the end.
inline constexpr std::array variants{
    Variant{"ghost", Placement::end, false, "add a letter at the end", "starts"},
    Variant{"superghost", Placement::either_end, false, "add a letter at either end", "is part of"},
    Variant{"superduperghost", Placement::either_end, true,
            "add a letter at either end, perhaps after reversing the sequence", "is part of"},
    Variant{"xghost", Placement::anywhere, false, "insert a letter anywhere", "is found in"},
    Variant{"spook", Placement::in_order, false, "add a letter to the pool", "is found in"}};

inline constexpr Variant plain_ghost = variants.front();

void Variant::for_each_move(const Sequence& sequence, LetterSet letters, const auto& visit) const {
  if (sequence.size() == max_word_length) return;
  const auto visit_if_first = [&](Move move) {
    if (move_between(sequence, move.applied_to(sequence)) == move) visit(move);
  };
  for (int after = 0; after <= sequence.size(); ++after) {
    if (!may_place(sequence.size() - after, after)) continue;
    for (const char letter : letters) {
      visit_if_first(Move::insert(letter, after));
      if (may_reverse) visit_if_first(Move::insert(letter, after).after_reversing());
    }
  }
}

}  // namespace ghost
