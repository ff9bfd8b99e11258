#include "engine/strategy/champion/variants/move_estimator.hpp"

#include "engine/strategy/champion/memory/move_chances.hpp"

namespace ghost::champion {

MoveEstimator::MoveEstimator(const Solver& solver, const RoundModel& model,
                             const FragmentPlan* plan, const Sequence& sequence, Random& random)
    : model_{&model},
      plan_{plan},
      graph_{plan != nullptr ? solver.graph() : nullptr},
      sequence_{sequence},
      random_{&random},
      walk_{solver.walk()},
      moves_{plan != nullptr ? &walk_.branches(sequence)
                             : &walk_.branches(sequence, losing_for_mover(sequence))} {}

Positions MoveEstimator::losing_for_mover(const Sequence& sequence) const {
  const int players = model_->table().players;
  return DoomQuestion{players, sequence.size() % players}.losing();
}

/// A plan is for the dictionary's words. It holds well enough where the match has changed few.
std::optional<PerPlayer> MoveEstimator::planned(const Sequence& sequence,
                                                const Branch& last) const {
  constexpr int words_per_change = 32;
  const FragmentId id = graph_ != nullptr ? graph_->find(sequence.view()) : no_node;
  if (id == no_node || graph_->is_word(id) != (last.finished > 0)) return std::nullopt;
  const int changes = std::abs(static_cast<int>(graph_->word_count(id)) - last.words);
  if (changes * words_per_change > last.words) return std::nullopt;
  return planned_losers(*plan_, model_->table().offsets(), id);
}

PerPlayer MoveEstimator::losers_after(const Sequence& before, const Branch& move, int samples) {
  const Sequence sequence = move.move.applied_to(before);
  if (const auto losers = planned(sequence, move)) return *losers;
  const auto [losers, goes_on] = model_->forecast(sequence.size(), move.finished > 0, move.words);
  if (goes_on == 0) return losers;

  const int mover = model_->mover(sequence.size());
  const std::vector<Branch>& moves =
      walk_.branches_after(before.size() - sequence_.size(), move, losing_for_mover(sequence));
  if (moves.empty()) return losers + goes_on * PerPlayer::only(mover);
  return losers + goes_on * (mover == our_offset
                                 ? losers_after_our_move(sequence, moves, samples)
                                 : losers_after_their_move(sequence, moves, samples));
}

PerPlayer MoveEstimator::losers_after_our_move(const Sequence& sequence,
                                               const std::vector<Branch>& moves, int samples) {
  const Branch& move = *std::ranges::min_element(moves, {}, share_of_losing_words);
  return losers_after(sequence, move, share_of_losing_words(move) == 0 ? 1 : samples);
}

/// Spreads the samples over the moves at even intervals of chance, which varies less than
/// independent draws do.
PerPlayer MoveEstimator::losers_after_their_move(const Sequence& sequence,
                                                 const std::vector<Branch>& moves, int samples) {
  // A proof would cost too much here, so only a move that leaves no losing word counts as safe.
  const auto traits = [](const Branch& move) {
    return MoveTraits{static_cast<std::uint32_t>(move.words), move.finished > 0, move.losing == 0};
  };
  MoveChances chances;
  for (const Branch& move : moves) chances.add(traits(move));

  const Style style = model_->style(sequence.size());
  double due = random_->fraction();
  int taken = 0;
  PerPlayer sum;
  for (const Branch& move : moves) {
    due += samples * static_cast<double>(chances.expected(style, traits(move)));
    // Rounding must not lose the last sample.
    const int share =
        (&move == &moves.back() ? samples : std::min(samples, static_cast<int>(due))) - taken;
    if (share == 0) continue;
    sum = sum + static_cast<float>(share) * losers_after(sequence, move, share);
    taken += share;
  }
  return sum * (1 / static_cast<float>(samples));
}

}  // namespace ghost::champion
