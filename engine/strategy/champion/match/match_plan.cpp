#include "engine/strategy/champion/match/match_plan.hpp"

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/champion/match/habit_model.hpp"
#include "engine/strategy/champion/planning/best_move.hpp"

namespace ghost::champion {
namespace {

MatchLimits limits_for(const RoundSource& source, int players) {
  const bool is_large = source.fragments() != nullptr || players > most_modelled_players;
  return {.most_steps = source.fragments() != nullptr ? 8e9 : 2e9,
          .most_scores = 20'000,
          .stored_bytes = std::size_t{is_large ? 24U : 4U} << 20};
}

Baseline baseline_with(Style style) {
  if (style == Style::random) return Baseline::random;
  return style == Style::contest ? Baseline::contest : Baseline::minimax;
}

Scoreboard first_score(Rules rules, int players) {
  // The last players of a larger table reach their scores after any number of rounds.
  if (players < rules.players) rules.rounds = 0;
  rules.players = players;
  return Scoreboard{rules};
}

}  // namespace

MatchPlan MatchPlan::make(const std::shared_ptr<const GameTables>& tables, const MatchTable& table,
                          const Memory* memory, const PastRounds* past) {
  const Rules& rules = tables->rules();
  MatchPlan plan{table.key(), RoundSource::of(rules.variant, {tables, &tables->dictionary()},
                                              table.house_words)};
  if (!plan.source) return plan;

  MatchProblem::Models models(1 + table.players);
  std::vector<ModelId> seats;
  for (const SeatModel& seat : std::span{table.models}.first(table.players)) {
    auto& model = models[seats.emplace_back(table.id_of(seat))];
    if (seat.kind == SeatModel::Kind::baseline) {
      model = std::make_shared<BaselineModel>(baseline_with(seat.style));
    } else if (seat.kind == SeatModel::Kind::habits && !model) {
      const auto habits =
          std::make_shared<HabitModel>(*memory, *tables, seat.opponent, table.players);
      plan.model_bytes += habits->bytes();
      model = habits;
    }
  }
  MatchProblem problem = MatchProblem::on(*plan.source, first_score(rules, table.players),
                                          rules.opening, models, seats);
  if (past != nullptr) {
    problem.past_losers = [&](const Score& score) { return past->losers_at(table.key(), score); };
  }
  plan.solution = MatchSolution::solve(problem, limits_for(*plan.source, table.players));
  // A variant's plan holds only styles, and a large table's is too slow to make again and again.
  if (plan.solution && tables->moves_are_letters() && table.players <= most_modelled_players) {
    plan.terms = {.price = table.models == MatchTable::Models{} ? 1000 : 10'000};
    // An opponent who finds a wrong forecast of the bans can use it until the next plan.
    if (past != nullptr) plan.terms.longest_lifetime = plan.terms.price;
    if (memory != nullptr) plan.terms.longest_lifetime = 30'000;
  }
  return plan;
}

std::optional<Move> PlannedRound::move(const MatchView& view) const {
  const Sequence& sequence = view.round().sequence;
  const BestMoves best = best_moves(view.words(), sequence);
  if (!best.matter) return std::nullopt;
  if (needs_even_ties) return best.pick(view.random());

  // Where the models are wrong, a life that seems to be of no use may yet win the match.
  const Solver solver = view.solver();
  BestMove safest{view.random()};
  for (const Move move : best.moves()) {
    const Sequence made = move.applied_to(sequence);
    const bool is_safe =
        solver.outcome(made, solver.mover(sequence), view.limits()) == Outcome::safe;
    safest.offer(move, 0.01F * static_cast<float>(
                                   move_rank(Baseline::minimax, solver.is_word(made), is_safe)));
  }
  return safest.winner();
}

}  // namespace ghost::champion
