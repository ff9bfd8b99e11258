#include "engine/strategy/champion/variants/round_model.hpp"

namespace ghost::champion {

TurnForecast RoundModel::forecast(int length, bool is_word, std::uint32_t words) const {
  const int offset = mover(length);
  if (is_word && (offset == our_offset || words_end_rounds_)) {
    return {PerPlayer::only(mover(length - 1)), 0};
  }
  if (offset == our_offset) return {{}, 1};

  TurnForecast turn{{}, 1};
  const auto ends = [&](float chance, const auto& losers) {
    if (chance == 0) return;
    turn.losers = turn.losers + turn.goes_on * chance * losers();
    turn.goes_on *= 1 - chance;
  };
  const OpponentModel& model = table_.models[offset];
  if (length > opening_length_) {
    ends(is_word ? 1 - model.misses_words.chance() : model.chance_of_wrong_challenge(words),
         [&] { return losers_after_challenge(length, is_word); });
  }
  ends(model.bluffs.chance(), [&] { return PerPlayer::only(offset); });
  ends(model.novel_words.chance(), [&] { return losers_after_novel_word(length); });
  return turn;
}

PerPlayer RoundModel::losers_after_challenge(int length, bool is_word) const {
  const int last = mover(length - 1);
  const float names_no_word = last == our_offset ? table_.refusals.chance() : 0;
  return mixture(is_word ? 1 : names_no_word, PerPlayer::only(last),
                 PerPlayer::only(mover(length)));
}

/// We cannot follow the round any further. The next player probably lacks the word too.
PerPlayer RoundModel::losers_after_novel_word(int length) const {
  constexpr float next_player_loses = 0.7F;
  return mixture(next_player_loses, PerPlayer::only(mover(length + 1)),
                 PerPlayer::evenly(table_.offsets()));
}

}  // namespace ghost::champion
