#include "engine/strategy/champion/open/open_outlook.hpp"

#include <cmath>

#include "engine/strategy/yardsticks.hpp"

namespace ghost::champion {
namespace {

/// No style is trusted fully, so that of two equal letters we take the one that is better
/// otherwise.
constexpr float doubt_of_style = 0.005F;

Lanes losers_on_our_turn(Lookahead<OpenOutlook>& lookahead, const Spot& spot) {
  const Scene& scene = lookahead.scene();
  const LetterSet safe = scene.words().safe_letters(spot.at);
  Lanes best = safe.empty() ? losers_after_bluff(scene) : Lanes{2};
  for (const char letter : safe.empty() ? scene.words().letters(spot.at) : safe) {
    const Lanes losers = lookahead.outlook(scene.step(spot, letter)).losers;
    if (losers[our_lane] < best[our_lane]) best = losers;
  }
  return best;
}

/// The chance that the mover challenges, going by its temper.
float chance_of_challenge(const Scene& scene, const Spot& spot, const Temper& temper) {
  if (!scene.can_challenge(spot)) return 0;
  if (scene.words().is_word(spot.at)) return 1 - temper.misses_words.chance();
  if (scene.words().letters(spot.at).empty()) return 1 - temper.misses_bluffs.chance();
  if (temper.vocabulary == Grade{1}) return 0;
  // Those who know one word tend to know its kin, so many words count for less than their number.
  const auto words = static_cast<float>(1 + scene.words().listed_words(spot.at));
  return std::pow(1 - temper.vocabulary.chance(), std::sqrt(words * std::sqrt(words)));
}

LetterChances letter_chances(const MatchTrie& words, Cursor at, Style style) {
  if (words.letters(at).empty()) return {};
  if (style >= Style::intuitive) return {style, words, at};
  LetterChances chances{style, words, at, 1 - doubt_of_style};
  chances.add(style == Style::random ? Style::minimax : Style::random, words, at, doubt_of_style);
  return chances;
}

Lanes losers_on_their_turn(Lookahead<OpenOutlook>& lookahead, const Spot& spot) {
  const Scene& scene = lookahead.scene();
  const MatchTrie& words = scene.words();
  const int mover = Scene::mover_lane(spot);
  const Temper& temper = scene.temper(mover);
  const Lanes mover_loses = Lanes::only(mover);
  const Lanes after_challenge =
      deserves_challenge(words, spot.at) ? Lanes::only(scene.last_mover_lane(spot)) : mover_loses;

  // Each move weighs as much as the times that it was seen, and the temper as one more sighting.
  const Note* note = temper.is_predictable ? nullptr : scene.note(spot, mover);
  LetterSet seen = note != nullptr ? note->letters_played() : LetterSet{};
  if (words.is_changed(spot.at)) seen = seen & words.letters(spot.at);
  const float challenges = chance_of_challenge(scene, spot, temper);
  if (challenges == 1 && seen.empty()) return after_challenge;

  const LetterChances chances = letter_chances(words, spot.at, temper.style);
  const float bluffs = (1 - challenges) * (chances.letters().empty() ? 1 : temper.bluffs.chance());
  const float challenges_seen =
      note != nullptr && !words.is_changed(spot.at) ? static_cast<float>(note->challenges) : 0;
  Lanes sum = (challenges + challenges_seen) * after_challenge + bluffs * mover_loses;
  float total = 1 + challenges_seen;
  for (const char letter : chances.letters() | seen) {
    const float times = seen.contains(letter) ? static_cast<float>(note->times(letter)) : 0;
    const float weight = (1 - challenges - bluffs) * chances[letter] + times;
    sum = sum + weight * lookahead.outlook(scene.step(spot, letter)).losers;
    total += times;
  }
  return sum * (1 / total);
}

}  // namespace

OpenOutlook OpenOutlook::solve(Lookahead<OpenOutlook>& lookahead, const Spot& spot) {
  const Scene& scene = lookahead.scene();
  const bool is_ours = spot.mover == our_lane;
  if ((is_ours && deserves_challenge(scene.words(), spot.at)) ||
      (scene.words_end_rounds() && scene.words().is_word(spot.at))) {
    return {Lanes::only(scene.last_mover_lane(spot))};
  }
  return {is_ours ? losers_on_our_turn(lookahead, spot) : losers_on_their_turn(lookahead, spot)};
}

OpenOutlook OpenOutlook::guess(const Scene& scene, const Spot& spot) {
  if (deserves_challenge(scene.words(), spot.at)) return {Lanes::only(scene.last_mover_lane(spot))};
  const Lineup& lineup = scene.lineup();
  const Turns doomed = scene.words().doomed(spot.at);
  Lanes losers;
  for (const int turn : doomed) {
    const int behind = (turn + lineup.players - lineup.turn) % lineup.players;
    losers[lane_of(behind)] += 1 / static_cast<float>(doomed.size());
  }
  return {losers};
}

Lanes losers_after_bluff(const Scene& scene) {
  return either(scene.temper(1).misses_bluffs.chance(), Lanes::only(1), Lanes::only(our_lane));
}

Lanes losers_after_challenge(const Scene& scene, const Spot& spot) {
  const int last = scene.last_mover_lane(spot);
  return either(scene.temper(last).stumped.chance(), Lanes::only(last), Lanes::only(our_lane));
}

}  // namespace ghost::champion
