#include "engine/strategy/champion/open/open_evaluation.hpp"

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::champion {
namespace {

PerPlayer losers_on_our_turn(Lookahead<OpenEvaluation>& lookahead, const SearchNode& node) {
  const SearchContext& context = lookahead.context();
  const LetterSet safe = context.words().safe_letters(node.at);
  PerPlayer best = safe.empty() ? context.table().losers_after_bluff() : PerPlayer{2};
  for (const char letter : safe.empty() ? context.words().letters(node.at) : safe) {
    const PerPlayer losers = lookahead.evaluation(context.step(node, letter)).losers;
    if (losers[our_offset] < best[our_offset]) best = losers;
  }
  return best;
}

/// The chance that the mover challenges, according to its model.
float chance_of_challenge(const SearchContext& context, const SearchNode& node,
                          const OpponentModel& model) {
  if (!context.can_challenge(node)) return 0;
  if (context.words().is_word(node.at)) return 1 - model.misses_words.chance();
  if (context.words().letters(node.at).empty()) return 1 - model.misses_bluffs.chance();
  return model.chance_of_wrong_challenge(context.words().listed_words(node.at));
}

PerPlayer losers_on_their_turn(Lookahead<OpenEvaluation>& lookahead, const SearchNode& node) {
  const SearchContext& context = lookahead.context();
  const MatchTrie& words = context.words();
  const int mover = SearchContext::mover_offset(node);
  const OpponentModel& model = context.model(mover);
  const PerPlayer mover_loses = PerPlayer::only(mover);
  const PerPlayer after_challenge = deserves_challenge(words, node.at)
                                        ? PerPlayer::only(context.last_mover_offset(node))
                                        : mover_loses;

  // A move's weight is the number of times it was seen. The model counts as one more observation.
  const MoveHistory* history = model.is_predictable ? nullptr : context.history(node, mover);
  LetterSet seen = history != nullptr ? history->played.letters() : LetterSet{};
  if (words.is_changed(node.at)) seen = seen & words.letters(node.at);
  const float challenges = chance_of_challenge(context, node, model);
  if (challenges == 1 && seen.empty()) return after_challenge;

  const LetterChances chances = LetterChances::expected(model.style, words, node.at);
  const float bluffs = (1 - challenges) * (chances.letters().empty() ? 1 : model.bluffs.chance());
  const float challenges_seen = history != nullptr && !words.is_changed(node.at)
                                    ? static_cast<float>(history->challenges)
                                    : 0;
  PerPlayer sum = (challenges + challenges_seen) * after_challenge + bluffs * mover_loses;
  float total = 1 + challenges_seen;
  for (const char letter : chances.letters() | seen) {
    const float times = seen.contains(letter) ? static_cast<float>(history->played[letter]) : 0;
    const float weight = (1 - challenges - bluffs) * chances[letter] + times;
    sum = sum + weight * lookahead.evaluation(context.step(node, letter)).losers;
    total += times;
  }
  return sum * (1 / total);
}

}  // namespace

OpenEvaluation OpenEvaluation::solve(Lookahead<OpenEvaluation>& lookahead, const SearchNode& node) {
  const SearchContext& context = lookahead.context();
  const bool is_ours = node.mover == our_offset;
  if ((is_ours && deserves_challenge(context.words(), node.at)) ||
      (context.words_end_rounds() && context.words().is_word(node.at))) {
    return {PerPlayer::only(context.last_mover_offset(node))};
  }
  return {is_ours ? losers_on_our_turn(lookahead, node) : losers_on_their_turn(lookahead, node)};
}

OpenEvaluation OpenEvaluation::guess(const SearchContext& context, const SearchNode& node) {
  if (deserves_challenge(context.words(), node.at))
    return {PerPlayer::only(context.last_mover_offset(node))};
  const TableModel& table = context.table();
  const Turns doomed = context.words().doomed(node.at);
  PerPlayer losers;
  for (const int turn : doomed) {
    const int behind = (turn + table.players - table.turn) % table.players;
    losers[offset_of(behind)] += 1 / static_cast<float>(doomed.size());
  }
  return {losers};
}

}  // namespace ghost::champion
