// What a finished round of a variant shows about the opponents.
#pragma once

#include <optional>
#include <vector>

#include "engine/player/match_view.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// Studying the round takes searches and no memory, and learning from it the reverse. So the
/// memory need not be locked for long.
class ObservedRound {
 public:
  /// `view` is as the round ended. `tables` and `verdict` must outlive this.
  ObservedRound(const GameTables& tables, const MatchView& view, const Verdict& verdict);

  void update_profiles(Memory& memory, Opponents opponents) const;

 private:
  /// A player's turn. All counts are of our own words.
  struct Turn {
    Seat seat{};
    Sequence sequence;
    Move move;
    std::uint32_t words = 0;  // that the sequence leads to; not counted for the opening
    bool is_word = false;
    bool has_moves = false;  // that lead to a word
    std::uint32_t words_after = 0;
    std::optional<ByStyle> chances{};  // of the move
  };

  void observe_knowledge(Memory& memory, OpponentId opponent, Profile& profile, int number) const;
  void observe_missed_challenge(Profile& profile, const Turn& turn) const;
  void observe_bluffing(Profile& profile, const Turn& turn, bool is_first) const;
  void observe_answer(Memory& memory, Opponents opponents) const;
  /// Whether the round ended because this seat could name no word.
  bool was_caught(Seat seat) const {
    return verdict_->reason == Reason::no_word && verdict_->loser == seat;
  }

  const GameTables* tables_;
  const Verdict* verdict_;
  Seat ours_;
  std::vector<Turn> turns_;
};

}  // namespace ghost::champion
