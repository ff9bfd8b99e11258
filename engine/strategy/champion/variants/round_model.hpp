// How a round of a variant may end at each turn, given a model of the table.
#pragma once

#include "engine/strategy/champion/planning/table_model.hpp"

namespace ghost::champion {

/// What happens at a sequence before the mover picks one of the moves that lead to our words.
struct TurnForecast {
  PerPlayer losers;   // each player's chance of losing by anything else
  float goes_on = 0;  // the chance that the mover does pick one
};

class RoundModel {
 public:
  RoundModel(const Rules& rules, const TableModel& table)
      : table_{table},
        opening_length_{table.lacks_opening ? 0 : rules.opening},
        words_end_rounds_{rules.completion == Completion::automatic} {}

  const TableModel& table() const { return table_; }
  /// The offset of the player who adds a letter to a sequence of this length.
  int mover(int length) const {
    return offset_of((length + table_.players - table_.turn) % table_.players);
  }
  Style style(int length) const { return table_.models[mover(length)].style; }

  /// For a sequence that leads to this many `words`, of which there is at least one.
  TurnForecast forecast(int length, bool is_word, std::uint32_t words) const;

 private:
  PerPlayer losers_after_challenge(int length, bool is_word) const;
  PerPlayer losers_after_novel_word(int length) const;

  TableModel table_;
  int opening_length_;
  bool words_end_rounds_;
};

}  // namespace ghost::champion
