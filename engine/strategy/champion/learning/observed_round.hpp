// What each turn of a finished round shows about its player, in the same terms for every game.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/match/match_plan.hpp"

namespace ghost::champion {

/// All words are those that we list, unless it says otherwise.
struct ObservedTurn {
  Seat seat{};
  Move move;
  SequenceKey key{};  // of the sequence before the move, as are the next six
  std::uint32_t words = 0;
  bool leads_to_word = false;
  bool is_word = false;
  bool is_changed = false;  // the match has other words here than the dictionary
  bool is_banned = false;
  bool is_lost = false;  // for the mover, whatever it does

  std::uint32_t words_after = 0;
  bool keeps_a_word = false;  // the move leads to one
  bool has_moves = false;     // that lead to a word that we list or guess
  bool is_novel = false;      // the move is not one of those
  /// How likely each style is to make the move, if there was a choice.
  std::optional<ByStyle> by_style;
  std::optional<RationalityEvidence> rationality;  // if the match was planned too
};

/// Studying a round may take searches but needs no memory, so the memory need not be locked for it.
class ObservedRound {
 public:
  /// `view` is as the round ended. `planned` may be null.
  ObservedRound(const GameTables& tables, const MatchView& view, const PlannedRound* planned);

  std::span<const ObservedTurn> turns() const { return {turns_.data(), size_}; }

 private:
  void study_in_trie(const GameTables& tables, const MatchView& view, const PlannedRound* planned);
  void study_by_search(const GameTables& tables, const MatchView& view,
                       const PlannedRound* planned);

  std::array<ObservedTurn, max_word_length + 1> turns_;
  std::size_t size_ = 0;
};

}  // namespace ghost::champion
