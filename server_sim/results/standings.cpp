#include "server_sim/results/standings.hpp"

#include <cmath>

namespace ghost::sim {
namespace {

/// A bot's deals at two-seat tables: all of them, and weighted by their new matches.
struct DuelScores {
  Scores all{};
  Scores distinct{};

  Rating rating() const { return rate(distinct).moved_to(elo_of(mean_score(all))); }

  /// The score distribution of all deals, scaled to the sample size of the distinct ones.
  Scores discounted() const {
    Scores scores = all;
    for (double& count : scores) count *= sample_count(distinct) / std::max(sample_count(all), 0.5);
    return scores;
  }
};

std::vector<DuelScores> duel_scores(const Tally& tally) {
  std::vector<DuelScores> scores(tally.bots().size());
  for (const DealResult& result : tally.deals().results()) {
    for (const Finish& own : std::span{result.finishes}.first(2)) {
      std::ptrdiff_t lead = 0;
      for (const auto [bot, place] : result.finishes) lead += bot == own.bot ? -place : place;
      const auto quarters = 2 + 4 * lead / std::ssize(result.finishes);
      scores[index(own.bot)].all[quarters] += static_cast<double>(result.matches) / 2;
      scores[index(own.bot)].distinct[quarters] += static_cast<double>(result.new_matches) / 2;
    }
  }
  return scores;
}

Standings rate_duels(const Tally& tally) {
  const std::vector<DuelScores> scores = duel_scores(tally);
  Standings standings{.model = RatingModel::elo,
                      .first_bot = scores[0].rating(),
                      .first_bot_superiority = superiority(scores[0].discounted())};
  for (const DuelScores& own : scores) standings.ratings.push_back(own.rating());
  if (scores.size() == 2) {
    // Measured from each other, the two ratings would be twice the gap apart.
    standings.ratings[1] = {0, 0, 0};
  } else if (tally.plan().format == Format::gauntlet) {
    standings.model = RatingModel::gauntlet_elo;
    standings.ratings[0] = {0, 0, 0};
  }
  return standings;
}

/// Fits the deals, each standing for `weight_of(result)` matches.
std::vector<Rating> fit_deals(const Tally& tally, const auto& weight_of) {
  const std::size_t seats = tally.plan().rules.players;
  std::vector<RankedSample> samples;
  for (const DealResult& result : tally.deals().results()) {
    const std::size_t deal_size = result.finishes.size() / seats;
    samples.push_back({result.finishes, weight_of(result) / static_cast<double>(deal_size)});
  }
  return fit_plackett_luce(tally.bots().size(), seats, std::move(samples));
}

Standings rate_tables(const Tally& tally) {
  std::vector<Rating> ratings = fit_deals(
      tally, [](const DealResult& result) { return static_cast<double>(result.new_matches); });
  if (tally.distinct_matches() < tally.matches()) {
    // Scaled down, or repeats alone would push a bot that never loses further and further ahead.
    const double share =
        static_cast<double>(tally.distinct_matches()) / static_cast<double>(tally.matches());
    const std::vector<Rating> estimates = fit_deals(tally, [&](const DealResult& result) {
      return share * static_cast<double>(result.matches);
    });
    for (std::size_t bot = 0; bot < ratings.size(); ++bot) {
      ratings[bot] = ratings[bot].moved_to(estimates[bot].elo);
    }
  }
  return {RatingModel::plackett_luce, std::move(ratings)};
}

Standings rate_bots(const Tally& tally) {
  const TournamentPlan& plan = tally.plan();
  if (!plan.has_open_field())
    return plan.rules.players == 2 ? rate_duels(tally) : rate_tables(tally);
  return {RatingModel::anchored, fit_from_anchor(plan.entrants.size(), plan.rules.players,
                                                 plan.deal_size(), tally.pairs().scores())};
}

std::vector<std::vector<HeadToHead>> cross_table_of(const PairTable& pairs,
                                                    std::span<const BotId> rows,
                                                    std::span<const BotId> columns) {
  std::vector<std::vector<HeadToHead>> table;
  for (const BotId bot : rows) {
    std::vector<HeadToHead>& row = table.emplace_back();
    for (const BotId opponent : columns) row.push_back(pairs.between(bot, opponent));
  }
  return table;
}

constexpr std::size_t unlisted = SIZE_MAX;

/// For each entrant, its position in `bots`, or `unlisted`.
std::vector<std::size_t> positions_in(std::span<const BotId> bots, const Tally& tally) {
  std::vector<std::size_t> positions(tally.bots().size(), unlisted);
  for (std::size_t position = 0; position < bots.size(); ++position)
    positions[index(bots[position])] = position;
  return positions;
}

}  // namespace

bool is_provisional(const Tally& tally, BotId bot) {
  return tally.plan().format == Format::ladder && bot != BotId{0} &&
         tally.bots()[index(bot)].totals().matches < provisional_matches;
}

Standings rank_bots(const Tally& tally) {
  Standings standings = rate_bots(tally);
  for (std::size_t bot = 0; bot < tally.bots().size(); ++bot) {
    standings.ranking.push_back(static_cast<BotId>(bot));
  }
  // Rounded, so that the last bits of a sum cannot reorder bots that are level.
  const auto level_of = [&](BotId bot) {
    return -std::round(100 * standings.ratings[index(bot)].elo);
  };
  std::ranges::sort(standings.ranking, {},
                    [&](BotId bot) { return std::pair{level_of(bot), bot}; });
  standings.ranks.resize(standings.ranking.size());
  for (const BotId bot : standings.ranking) {
    const auto first_level =
        std::ranges::lower_bound(standings.ranking, level_of(bot), {}, level_of);
    standings.ranks[index(bot)] = first_level - standings.ranking.begin() + 1;
  }
  return standings;
}

std::vector<std::vector<HeadToHead>> cross_table(const Tally& tally, std::span<const BotId> rows,
                                                 std::span<const BotId> columns) {
  if (tally.plan().has_open_field()) return cross_table_of(tally.pairs(), rows, columns);
  const std::size_t seats = tally.plan().rules.players;
  const std::vector<std::size_t> row_of = positions_in(rows, tally);
  const std::vector<std::size_t> column_of = positions_in(columns, tally);

  std::vector table(rows.size(), std::vector<HeadToHead>(columns.size()));
  for (const DealResult& result : tally.deals().results()) {
    const std::uint64_t times = result.matches * seats / result.finishes.size();
    for (std::size_t own = 0; own < result.finishes.size(); ++own) {
      const std::size_t row = row_of[index(result.finishes[own].bot)];
      if (row == unlisted) continue;
      for (const Finish& other : std::span{result.finishes}.subspan(own - own % seats, seats)) {
        const std::size_t column = column_of[index(other.bot)];
        if (column == unlisted || other.bot == result.finishes[own].bot) continue;
        table[row][column].of(result.finishes[own].place, other.place) += times;
      }
    }
  }
  return table;
}

}  // namespace ghost::sim
