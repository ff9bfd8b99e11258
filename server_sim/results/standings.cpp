#include "server_sim/results/standings.hpp"

#include <cmath>

#include "server_sim/stats/bradley_terry.hpp"

namespace ghost::sim {
namespace {

std::optional<BotId> anchor_of(const TournamentPlan& plan) {
  if (plan.entrants.empty()) return std::nullopt;
  if (plan.format == Format::paired) return plan.baseline();
  if (!plan.has_open_field() && plan.entrants.size() == 2) return BotId{1};
  return plan.format == Format::round_robin ? std::nullopt : std::optional{BotId{0}};
}

/// A baseline's copies of the opponents are rated as those opponents, which joins the two halves.
BotId original_of(BotId bot, const TournamentPlan& plan) {
  if (plan.format != Format::paired || bot <= plan.baseline()) return bot;
  return static_cast<BotId>(index(bot) - index(plan.baseline()));
}

Standings rate_bots(const Tally& tally) {
  const TournamentPlan& plan = tally.plan();
  RatingProblem problem{plan.entrants.size(), plan.rules.players, plan.deal_size(), anchor_of(plan),
                        tally.pairs().scores()};
  Standings standings{problem.anchor};
  if (plan.rules.players == 2 &&
      (plan.format == Format::round_robin || plan.format == Format::gauntlet)) {
    standings.first_bot = DuelScore::of_first_bot(problem.pairs, problem.deal_size);
  }
  // For one pair the model has a closed form, which needs no prior and has a closer interval.
  if (standings.first_bot && plan.entrants.size() == 2) {
    const Rating gap = standings.first_bot->rating();
    standings.ratings = {gap, {0, 0, 0}};
    standings.lead = gap.elo < 0 ? gap.negated() : gap;
    return standings;
  }

  for (PairScore& pair : problem.pairs) {
    pair.first = original_of(pair.first, plan);
    pair.second = original_of(pair.second, plan);
  }
  const FittedRatings fitted = fit_bradley_terry(problem);
  for (std::size_t bot = 0; bot < problem.bots; ++bot) {
    standings.ratings.push_back(fitted.ratings[index(original_of(static_cast<BotId>(bot), plan))]);
  }
  standings.lead = fitted.lead;
  return standings;
}

}  // namespace

std::span<const BotId> Standings::leaders() const {
  return std::span{ranking}.first(std::ranges::count(ranks, 1U));
}

bool is_provisional(const Tally& tally, BotId bot) {
  return tally.plan().format == Format::ladder && bot != BotId{0} &&
         tally.bots()[index(bot)].totals().matches < provisional_matches;
}

Standings rank_bots(const Tally& tally) {
  Standings standings = rate_bots(tally);
  for (std::size_t bot = 0; bot < tally.bots().size(); ++bot) {
    standings.ranking.push_back(static_cast<BotId>(bot));
  }
  const auto has_played = [&](BotId bot) { return !tally.bots()[index(bot)].by_seat.empty(); };
  // Rounded, so that the last bits of a sum cannot reorder bots that are level.
  const auto level_of = [&](BotId bot) {
    return has_played(bot) ? -std::round(100 * standings.ratings[index(bot)].elo) : HUGE_VAL;
  };
  std::ranges::stable_sort(standings.ranking, {}, level_of);
  standings.ranks.assign(standings.ranking.size(), Standings::unranked);
  for (const BotId bot : standings.ranking) {
    if (!has_played(bot)) break;
    const auto first_level =
        std::ranges::lower_bound(standings.ranking, level_of(bot), {}, level_of);
    standings.ranks[index(bot)] = first_level - standings.ranking.begin() + 1;
  }
  return standings;
}

const Standings& RatedTally::standings() const {
  std::call_once(is_fitted_, [this] { standings_ = rank_bots(*tally_); });
  return standings_;
}

}  // namespace ghost::sim
