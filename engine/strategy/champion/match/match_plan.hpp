// The solution of the whole match for one table, as the champion plays by it.
#pragma once

#include "engine/strategy/champion/match/match_table.hpp"
#include "engine/strategy/champion/match/past_rounds.hpp"
#include "engine/strategy/champion/planning/plan_cache.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// With more players, each with its own model, the scores are too many. Then only the equilibrium
/// is solved.
inline constexpr int most_modelled_players = 4;

struct MatchPlan {
  /// `memory` is null unless the table has habits, and `past` unless bans matter. It is slow.
  static MatchPlan make(const std::shared_ptr<const GameTables>& tables, const MatchTable& table,
                        const Memory* memory, const PastRounds* past);

  std::size_t bytes() const { return model_bytes + (solution ? solution->bytes() : 0); }

  std::uint64_t table_key = 0;
  std::shared_ptr<const RoundSource> source;
  std::unique_ptr<MatchSolution> solution;  // null if the match is too large
  std::size_t model_bytes = 0;
  PlanTerms terms{.price = 50'000};
};

/// The round in play, as a plan has solved it. Using it needs no lock.
struct PlannedRound {
  std::shared_ptr<const MatchPlan> plan;
  SolvedRound round;
  /// If not, the plan's models are too far from the players, and it serves only to test them.
  bool suits_the_table = true;
  /// Whether a proven rational player is in. The equilibrium with it holds only if ties are broken
  /// evenly.
  bool needs_even_ties = false;

  BestMoves best_moves(const MatchTrie& words, const Sequence& sequence,
                       double margin = tie_margin) const {
    return round.best_moves(*plan->source, words, sequence, margin);
  }
  /// Nothing if no move is better than another for anyone. Never allocates in plain GHOST.
  std::optional<Move> move(const MatchView& view) const;
};

}  // namespace ghost::champion
