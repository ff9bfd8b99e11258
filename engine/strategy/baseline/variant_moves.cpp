#include "engine/strategy/baseline/variant_moves.hpp"

#include <stdexcept>

namespace ghost {
namespace {

Move random_move(const MatchView& view, std::vector<Continuation>& moves) {
  view.random().shuffle(moves);
  const auto rank = [](const Continuation& move) {
    return move_rank(Baseline::random, move.is_word, false);
  };
  return std::ranges::max_element(moves, {}, rank)->move;
}

/// A safe move if one has been proved, or is quick to prove. Otherwise that of `random`.
Move quick_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves) {
  const Sequence& sequence = view.round().sequence;
  const auto safe = solver.deciding_move(sequence, solver.mover(sequence), {.max_steps = 10'000});
  return safe ? safe->move : random_move(view, moves);
}

Move minimax_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves) {
  const Move otherwise = random_move(view, moves);
  const int turn = solver.mover(view.round().sequence);
  // The first safe move of a shuffled list is a uniform choice, and spares the later searches.
  for (const Continuation& move : moves) {
    const Outcome outcome = solver.outcome(move.sequence, turn, view.limits());
    if (outcome == Outcome::safe) return move.move;
    if (outcome == Outcome::unknown) return quick_move(view, solver, moves);
  }
  return otherwise;
}

Move any_bluff(const MatchView& view) {
  std::vector<Move> bluffs;
  view.rules().variant.for_each_move(view.round().sequence, view.rules().alphabet.letters(),
                                     [&](Move move) { bluffs.push_back(move); });
  return bluffs[view.random().below(bluffs.size())];
}

}  // namespace

Move variant_move(Baseline baseline, const MatchView& view) {
  const Round& round = view.round();
  const Solver solver = view.solver();
  if (round.can_challenge() && deserves_challenge(solver, round.sequence)) return Move::challenge();
  std::vector<Continuation> moves = solver.continuations(round.sequence);
  if (moves.empty()) return any_bluff(view);
  switch (baseline) {
    case Baseline::random: return random_move(view, moves);
    case Baseline::minimax: return minimax_move(view, solver, moves);
    case Baseline::quick_minimax: return quick_move(view, solver, moves);
    case Baseline::contest: break;
  }
  throw std::logic_error{"a baseline was given a game that it refuses"};
}

std::vector<Move> variant_choices(Baseline baseline, const MatchView& view) {
  const Round& round = view.round();
  const Solver solver = view.solver();
  if (baseline != Baseline::random && baseline != Baseline::minimax) return {};
  if (round.can_challenge() && deserves_challenge(solver, round.sequence)) {
    return {Move::challenge()};
  }
  const std::vector<Continuation> moves = solver.continuations(round.sequence);
  const std::vector<Outcome> outcomes = baseline == Baseline::minimax
                                            ? solver.outcomes(moves, view.limits())
                                            : std::vector(moves.size(), Outcome::doomed);
  std::vector<Move> choices;
  int highest = 0;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (outcomes[move] == Outcome::unknown) return {};
    const int rank = move_rank(baseline, moves[move].is_word, outcomes[move] == Outcome::safe);
    if (rank > highest) choices.clear();
    highest = std::max(highest, rank);
    if (rank == highest) choices.push_back(moves[move].move);
  }
  return choices;
}

}  // namespace ghost
