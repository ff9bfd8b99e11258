#include "engine/strategy/casual/shallow_search.hpp"

namespace ghost {

ShallowSearch::ShallowSearch(const Solver& solver, const Sequence& sequence, int horizon)
    : walk_{solver.walk()},
      length_{sequence.size()},
      players_{solver.players()},
      losing_{Positions::every(players_, solver.mover(sequence)) &
              Positions::first(std::min(horizon, max_word_length))},
      moves_{&walk_.branches(sequence, losing_)} {}

bool ShallowSearch::loses_after(const Branch& move, int depth) {
  constexpr int most_words = 100;
  if (move.finished > 0) return losing_.contains(length_ + depth);
  if (move.losing == 0) return false;
  if (move.losing == move.possible) return true;
  if (move.words > most_words || --sequences_left_ < 0) return false;
  const std::vector<Branch>& next = walk_.branches_after(depth, move, losing_);
  const auto loses = [&](const Branch& reply) { return loses_after(reply, depth + 1); };
  return (depth + 1) % players_ == 0 ? std::ranges::all_of(next, loses)
                                     : std::ranges::any_of(next, loses);
}

}  // namespace ghost
