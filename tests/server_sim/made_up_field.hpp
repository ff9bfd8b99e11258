// Bots of known strengths that play made-up matches, as a ladder or a round robin pairs them.
#pragma once

#include <cmath>

#include "server_sim/ladder/opponent_picker.hpp"
#include "tests/server_sim/made_up_matches.hpp"

namespace ghost::sim {

class MadeUpField {
 public:
  struct Traits {
    int bots = 10;
    int seats = 2;
    double spread = 400;      // the standard deviation of the true ratings, which are evenly spread
    std::uint64_t lines = 0;  // how many different deals a table can play; 0 for any number
  };

  MadeUpField(const Traits& traits, std::uint64_t seed)
      : traits_{traits},
        seed_{seed},
        random_{seed},
        tally_{open_plan(traits)},
        picker_{tally_, seed} {
    for (int bot = 0; bot < traits.bots; ++bot) {
      elo_.push_back(std::sqrt(12.0) * traits.spread * random_.fraction());
    }
  }

  const Tally& tally() const { return tally_; }
  double true_rating(std::size_t bot) const { return elo_[bot] - elo_[0]; }

  /// Each bot leads a deal in turn, as those that are not settled do. There is a fit whenever the
  /// matches have grown by a fifth.
  void play_ladder(std::uint64_t matches) {
    std::vector<OpponentPicker::Candidate> all;
    all.reserve(elo_.size());
    for (std::size_t bot = 0; bot < elo_.size(); ++bot) all.push_back({static_cast<BotId>(bot)});
    for (std::uint64_t fitted = 0; tally_.matches() + traits_.seats <= matches;) {
      play_deal(picker_.table_for(all[deals_ % all.size()].bot, all));
      if (tally_.matches() < elo_.size() + fitted * 6 / 5) continue;
      picker_.adopt(rank_bots(tally_), tally_);
      fitted = tally_.matches();
    }
  }

  /// One deal for each pair.
  void play_round_robin() {
    for (std::uint32_t first = 0; first < elo_.size(); ++first) {
      for (std::uint32_t second = 0; second < first; ++second) {
        play_deal({BotId{first}, BotId{second}});
      }
    }
  }

  /// Of all pairs of bots, the share that the standings have the wrong way round.
  double misordered_share() const {
    const std::vector<BotId> ranking = rank_bots(tally_).ranking;
    double wrong = 0;
    for (std::size_t lower = 0; lower < ranking.size(); ++lower) {
      for (std::size_t upper = 0; upper < lower; ++upper) {
        wrong += elo_[index(ranking[upper])] < elo_[index(ranking[lower])] ? 1 : 0;
      }
    }
    return 2 * wrong / static_cast<double>(ranking.size() * (ranking.size() - 1));
  }

  /// Of the bots besides the anchor, the share whose interval holds the true rating.
  double covered_share() const {
    const std::vector<Rating> ratings = rank_bots(tally_).ratings;
    double covered = 0;
    for (std::size_t bot = 1; bot < ratings.size(); ++bot) {
      const double truth = true_rating(bot);
      covered += ratings[bot].low <= truth && truth <= ratings[bot].high ? 1 : 0;
    }
    return covered / static_cast<double>(ratings.size() - 1);
  }

 private:
  static TournamentPlan open_plan(const Traits& traits) {
    TournamentPlan plan = plan_for(traits.bots, traits.seats, 0);
    plan.rules = {.players = traits.seats, .lives = 1};
    plan.format = Format::ladder;
    return plan;
  }

  /// A table that plays a line again gets the same result, as bots without chance do.
  void play_deal(std::vector<BotId> table) {
    std::ranges::sort(table);
    std::uint64_t line = traits_.lines == 0 ? random_.next() : random_.below(traits_.lines);
    for (const BotId bot : table) line = derive_seed(seed_, line, index(bot));
    Random luck{line};
    for (int turn = 0; turn < traits_.seats; ++turn) {
      const Fixture fixture{
          .number = deals_ * traits_.seats + turn, .deal = deals_, .seating = table};
      const MatchRecord match = lost_by(tally_.plan(), fixture, losers(table, luck), line >> 32);
      tally_.add(match);
      picker_.learn(match);
      std::ranges::rotate(table, table.begin() + 1);
    }
    ++deals_;
  }

  /// Each wins with a chance in proportion to its strength, so any two follow Elo's odds.
  std::vector<BotId> losers(std::vector<BotId> table, Random& luck) {
    lifetimes_.resize(elo_.size());
    for (const BotId bot : table) {
      lifetimes_[index(bot)] =
          std::exp(elo_[index(bot)] / elo_per_strength) / -std::log1p(-luck.fraction());
    }
    std::ranges::sort(table, {}, [&](BotId bot) { return lifetimes_[index(bot)]; });
    table.pop_back();
    return table;
  }

  Traits traits_;
  std::uint64_t seed_;
  Random random_;
  Tally tally_;
  OpponentPicker picker_;
  std::vector<double> elo_;
  std::vector<double> lifetimes_;
  std::uint64_t deals_ = 0;
};

}  // namespace ghost::sim
