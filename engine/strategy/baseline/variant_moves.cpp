#include "engine/strategy/baseline/variant_moves.hpp"

namespace ghost {

Move random_move(const MatchView& view, const Solver& /*solver*/,
                 std::vector<Continuation>& moves) {
  view.random().shuffle(moves);
  const auto rank = [](const Continuation& move) { return random_rank(move.is_word); };
  return std::ranges::max_element(moves, {}, rank)->move;
}

Move minimax_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves) {
  const Move otherwise = random_move(view, solver, moves);
  const Sequence& sequence = view.round().sequence;
  const int turn = solver.mover(sequence);
  // The first safe move of a shuffled list is a uniform choice, and spares the later searches.
  for (const Continuation& move : moves) {
    const Outcome outcome = solver.outcome(move.sequence, turn, view.limits());
    if (outcome == Outcome::safe) return move.move;
    if (outcome == Outcome::unknown) return quick_move(view, solver, moves);
  }
  return otherwise;
}

Move quick_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves) {
  const Sequence& sequence = view.round().sequence;
  const auto safe = solver.deciding_move(sequence, solver.mover(sequence), {.max_steps = 10'000});
  return safe ? safe->move : random_move(view, solver, moves);
}

Move baseline_move(const MatchView& view, MovePolicy policy) {
  const Round& round = view.round();
  const Solver solver = view.solver();
  if (round.can_challenge() && deserves_challenge(solver, round.sequence)) return Move::challenge();
  std::vector<Continuation> moves = solver.continuations(round.sequence);
  if (!moves.empty()) return policy(view, solver, moves);

  std::vector<Move> bluffs;
  solver.variant().for_each_move(round.sequence, view.rules().alphabet.letters(),
                                 [&](Move move) { bluffs.push_back(move); });
  return bluffs[view.random().below(bluffs.size())];
}

std::vector<Move> baseline_choices(const MatchView& view, MovePolicy policy) {
  const Round& round = view.round();
  const Solver solver = view.solver();
  if (policy != random_move && policy != minimax_move) return {};
  if (round.can_challenge() && deserves_challenge(solver, round.sequence)) {
    return {Move::challenge()};
  }
  const std::vector<Continuation> moves = solver.continuations(round.sequence);
  const std::vector<Outcome> outcomes = policy == minimax_move
                                            ? solver.outcomes(moves, view.limits())
                                            : std::vector(moves.size(), Outcome::doomed);
  std::vector<Move> choices;
  int highest = 0;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (outcomes[move] == Outcome::unknown) return {};
    const int rank = minimax_rank(moves[move].is_word, outcomes[move] == Outcome::safe);
    if (rank > highest) choices.clear();
    highest = std::max(highest, rank);
    if (rank == highest) choices.push_back(moves[move].move);
  }
  return choices;
}

}  // namespace ghost
