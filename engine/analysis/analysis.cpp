#include "engine/analysis/analysis.hpp"

#include "engine/analysis/partial_limits.hpp"

namespace ghost {
namespace {

/// One safe move settles it, even if other moves are unknown.
std::optional<Turns> doomed_of_two(const Analysis& analysis) {
  const auto has = [&](Outcome outcome) {
    return std::ranges::count(analysis.outcomes, outcome) > 0;
  };
  if (has(Outcome::safe)) return Turns::only(1 - analysis.mover);
  return has(Outcome::unknown) ? std::nullopt : std::optional{Turns::only(analysis.mover)};
}

}  // namespace

std::optional<int> Analysis::first_safe_turn(int players) const {
  const Turns safe = doomed ? Turns::first(players) - *doomed : Turns{};
  if (safe.empty()) return std::nullopt;
  return safe.contains(mover) ? mover : safe.after(mover);
}

Analysis analyze(const Solver& solver, const Sequence& sequence, const SearchLimits& limits) {
  Analysis analysis;
  analysis.mover = solver.mover(sequence);
  const bool is_word = solver.is_word(sequence);
  if (is_word || !solver.leads_to_word(sequence)) {
    analysis.kind = is_word ? PositionKind::word : PositionKind::starts_no_word;
    analysis.doomed = Turns::only((sequence.size() - 1) % solver.players());
    return analysis;
  }

  // With two players the moves decide who is doomed. With more, each needs a search of its own.
  const double share_of_moves = 1.0 / (solver.players() == 2 ? 1 : solver.players());
  analysis.moves = solver.continuations(sequence);
  analysis.outcomes = solver.outcomes(analysis.moves, for_part(limits, 0, share_of_moves));
  analysis.doomed = solver.players() == 2
                        ? doomed_of_two(analysis)
                        : solver.doomed(sequence, for_part(limits, share_of_moves, 1));
  return analysis;
}

}  // namespace ghost
