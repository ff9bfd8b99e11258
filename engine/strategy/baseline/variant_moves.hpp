// How the baselines choose among the moves of any variant, where a set of letters is not enough.
#pragma once

#include "engine/player/match_view.hpp"

namespace ghost {

/// Picks one of the `moves` at the sequence of `view`, of which there is at least one.
using MovePolicy = Move (*)(const MatchView& view, const Solver& solver,
                            std::vector<Continuation>& moves);

/// Each picks uniformly among the moves that it ranks highest.
constexpr int random_rank(bool is_word) {
  return is_word ? 0 : 1;
}
constexpr int minimax_rank(bool is_word, bool is_safe) {
  return is_safe ? 2 : random_rank(is_word);
}

Move random_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves);
Move minimax_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves);
/// A safe move if one has been proved, or is quick to prove. Otherwise that of `random`.
Move quick_move(const MatchView& view, const Solver& solver, std::vector<Continuation>& moves);

/// Whether a challenge wins according to `solver`: the sequence is a word or leads to none.
inline bool deserves_challenge(const Solver& solver, const Sequence& sequence) {
  return solver.is_word(sequence) || !solver.leads_to_word(sequence);
}

/// Challenges if that wins, and otherwise follows `policy`.
Move baseline_move(const MatchView& view, MovePolicy policy);
/// The moves among which that picks uniformly, for `random` and `minimax`. Empty for another
/// policy, if it has to bluff, or if a search is stopped.
std::vector<Move> baseline_choices(const MatchView& view, MovePolicy policy);

}  // namespace ghost
