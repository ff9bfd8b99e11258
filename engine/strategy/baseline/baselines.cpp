#include "engine/strategy/baseline/baselines.hpp"

#include <fmt/format.h>

#include "engine/strategy/baseline/variant_moves.hpp"

namespace ghost {
namespace {

bool challenges_in_ghost(const MatchView& view) {
  return view.round().can_challenge() && deserves_challenge(view.words(), view.words().cursor());
}

std::vector<Move> ghost_choices(Baseline baseline, const MatchView& view) {
  if (challenges_in_ghost(view)) return {Move::challenge()};
  std::vector<Move> moves;
  for (const char letter : baseline_letters(baseline, view.words(), view.words().cursor())) {
    moves.push_back(Move::add(letter));
  }
  return moves;
}

}  // namespace

Move BaselinePlayer::move(const MatchView& view) {
  if (!view.rules().variant.only_appends()) [[unlikely]] {
    return variant_move(baseline_, view);
  }
  if (challenges_in_ghost(view)) return Move::challenge();
  const MatchTrie& words = view.words();
  return Move::add(view.random().pick(baseline_letters(baseline_, words, words.cursor())));
}

std::vector<MoveChance> BaselinePlayer::move_chances(const MatchView& view) const {
  const std::vector<Move> moves = view.rules().variant.only_appends()
                                      ? ghost_choices(baseline_, view)
                                      : variant_choices(baseline_, view);
  std::vector<MoveChance> chances;
  chances.reserve(moves.size());
  for (const Move move : moves) chances.push_back({move, 1 / static_cast<double>(moves.size())});
  return chances;
}

void BaselineModel::weigh_letters(const MatchTrie& words, Cursor at, std::string_view /*sequence*/,
                                  std::span<float> weights) const {
  const LetterSet choices = baseline_letters(baseline_, words, at);
  std::ranges::transform(words.letters(at), weights.begin(),
                         [&](char letter) { return choices.contains(letter) ? 1.0F : 0.0F; });
}

void BaselineModel::weigh_moves(std::span<const MoveTraits> moves, std::span<float> weights) const {
  const auto rank = [&](MoveTraits move) {
    return move_rank(baseline_, move.is_word, move.is_safe);
  };
  const int highest = rank(std::ranges::max(moves, {}, rank));
  std::ranges::transform(moves, weights.begin(),
                         [&](MoveTraits move) { return rank(move) == highest ? 1.0F : 0.0F; });
}

std::unique_ptr<Player> BaselineStrategy::join(const MatchSetup& /*setup*/, MatchView& view) {
  view.solver().graph();  // a host that did not prepare the game would search at every move
  return std::make_unique<BaselinePlayer>(baseline_);
}

std::string BaselineStrategy::refusal(const Rules& rules) const {
  if (baseline_ != Baseline::contest || rules.variant == plain_ghost) return {};
  return fmt::format("plays only {}, not {}", plain_ghost.name, rules.variant.name);
}

}  // namespace ghost
