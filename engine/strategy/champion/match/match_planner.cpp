#include "engine/strategy/champion/match/match_planner.hpp"

namespace ghost::champion {
namespace {

bool can_solve_matches(const Rules& rules) {
  // A variant's graph cannot follow a match's own bans.
  return rules.players > 2 && rules.rounds != 1 && rules.disclosure == Disclosure::open &&
         !rules.variant.allows_gaps() && !(rules.no_repeats && rules.variant.allows_prefix());
}

/// The players that a plan is made for: everyone until few are left, and then those few.
SeatSet planned_seats(const MatchView& view) {
  const SeatSet all = SeatSet::first(view.rules().players);
  if (all.size() <= most_modelled_players || view.round().seats.size() > most_modelled_players) {
    return all;
  }
  return all.filter(
      [&](Seat seat) { return view.scoreboard().place(seat) <= most_modelled_players; });
}

/// The models to plan with, and what else is known of the opponents that are still in.
struct TableBeliefs {
  MatchTable::Models models;
  int irrational = 0;
  bool has_errors = false;
  bool has_proven_rational = false;
};

TableBeliefs beliefs_about(SeatSet seats, const MatchView& view, Opponents opponents,
                           const Memory& memory) {
  static const Profile unknown = Profile::unknown_opponent(true);
  std::array<const Profile*, max_solved_players> profiles{};
  TableBeliefs table;
  bool has_rational = false;
  for (const Seat seat : seats - SeatSet::only(view.seat())) {
    const Profile* known = memory.find_profile(opponents[index(seat)], Disclosure::open);
    const Profile* profile = profiles[seats.rank(seat)] = known != nullptr ? known : &unknown;
    has_rational |= profile->is_rational();
    if (!view.round().seats.contains(seat)) continue;
    if (profile->is_rational()) {
      table.has_proven_rational |= profile->is_proven_rational();
    } else {
      ++table.irrational;
      table.has_errors |= profile->model.makes_errors();
    }
  }
  // A plan foresees a rational opponent only if the two of us have the same models of the others.
  // So beside one, it uses only the models that anyone would have.
  for (const Seat seat : seats - SeatSet::only(view.seat())) {
    const Profile& profile = *profiles[seats.rank(seat)];
    if (has_rational && !profile.is_proven_baseline()) continue;
    table.models[seats.rank(seat)] = SeatModel::of(opponents[index(seat)], profile);
  }
  return table;
}

}  // namespace

MatchPlanner::MatchPlanner(std::shared_ptr<const GameTables> tables, const Memory& memory)
    : tables_{std::move(tables)},
      memory_{&memory},
      is_solvable_{can_solve_matches(tables_->rules())} {
  constexpr PlanLimits limits{.most_bytes = 96 << 20, .fewest_plans = 3};
  const Rules& rules = tables_->rules();
  std::vector<MatchTable> first;
  if (is_solvable_) first.push_back({std::min(rules.players, most_modelled_players), {}, {}, 0});
  if (is_solvable_ && rules.no_repeats && rules.opening <= 1) past_.emplace();
  plans_ = std::make_shared<Plans>(limits, std::move(first),
                                   [this](const MatchTable& table) { return job_for(table); });
}

MatchPlanner::Plans::Job MatchPlanner::job_for(const MatchTable& table) const {
  return [tables = tables_, table,
          memory = table.has_habits() ? std::make_shared<Memory>(*memory_) : nullptr,
          past = past_ ? std::make_shared<PastRounds>(*past_) : nullptr] {
    return MatchPlan::make(tables, table, memory.get(), past.get());
  };
}

std::optional<PlannedRound> MatchPlanner::round_of(const MatchView& view, const Seating& seating) {
  const SeatSet seats = planned_seats(view);
  if (seats.size() > max_solved_players) return std::nullopt;
  const TableBeliefs table = beliefs_about(seats, view, seating.opponents, *memory_);
  // The solver knows nothing of errors, which are worth more than all that it finds.
  if (table.has_errors) return std::nullopt;

  std::optional<PlannedRound> round;
  if (seats.size() <= most_modelled_players) {
    round = round_for(view, seats, table.models, seating.house_words);
  }
  if (!round) {
    round = round_for(view, seats, {}, seating.house_words);
    // One player cannot gain by leaving an equilibrium, but two can.
    if (round) round->suits_the_table = table.irrational <= 1;
  }
  if (round) round->needs_even_ties = table.has_proven_rational;
  return round;
}

std::optional<PlannedRound> MatchPlanner::round_for(const MatchView& view, SeatSet seats,
                                                    const MatchTable::Models& models,
                                                    const SharedHouseWords& house_words) {
  const MatchTable table{seats.size(), models, house_words, view.words().overlay_key()};
  const auto& plan = plans_->find(table);
  if (!plan || !plan->solution) return std::nullopt;
  std::array<ModelId, max_players> ids{};
  for (const Seat seat : seats) ids[index(seat)] = table.id_of(models[seats.rank(seat)]);
  const auto round = plan->solution->next_round(view.scoreboard(), ids);
  if (!round) return std::nullopt;
  return PlannedRound{plan, *round};
}

void MatchPlanner::end_round(const MatchView& view, const Seating& seating, Seat loser) {
  plans_->end_round();
  if (!past_) return;
  if (const auto planned = round_of(view, seating)) {
    past_->count(planned->plan->table_key, planned->round.score(),
                 turn_of(loser, view.scoreboard(), view.rules().opening));
  }
}

}  // namespace ghost::champion
