#include "server_sim/ladder/opponent_picker.hpp"

#include <cmath>

namespace ghost::sim {
namespace {

double chance_of_win(double lead) {
  return 1 / (1 + std::exp(-lead));
}

struct Option {
  double value;
  BotId bot;
};

void keep_best(std::vector<Option>& options, std::size_t count) {
  if (options.size() <= count) return;
  std::ranges::nth_element(options, options.begin() + static_cast<std::ptrdiff_t>(count),
                           std::greater{}, &Option::value);
  options.resize(count);
}

}  // namespace

double OpponentPicker::weight(BotId bot) const {
  return bot == BotId{0} ? std::sqrt(static_cast<double>(tally_->bots().size())) : 1;
}

/// Of a bot's rating. It starts from a standard deviation of 400 Elo, and falls as if each of the
/// bot's matches were fairly even.
double OpponentPicker::variance(BotId bot) const {
  constexpr double information_per_match = 0.2;
  const auto matches = static_cast<double>(tally_->bots()[index(bot)].totals().matches);
  return 1 / (information_per_match * (1 + matches));
}

double& OpponentPicker::strength(BotId bot) {
  strengths_.resize(tally_->bots().size(), newcomer_strength_);
  return strengths_[index(bot)];
}

// As in the Glicko system, the less certain of two bots moves further.
void OpponentPicker::learn(const MatchRecord& match) {
  const Rules& rules = tally_->plan().rules;
  const Scoreboard result = final_scoreboard(rules, match);
  const SeatSet seats = SeatSet::first(rules.players);
  const SeatSet winners = seats.filter([&](Seat seat) { return result.place(seat) == 1; });
  for (const Seat won : winners) {
    for (const Seat lost : seats - SeatSet::only(won)) {
      const bool is_shared = winners.contains(lost);
      if (is_shared && lost < won) continue;
      const BotId winner = match.fixture.seating[index(won)];
      const BotId loser = match.fixture.seating[index(lost)];
      const double step =
          ((is_shared ? 0.5 : 1) - chance_of_win(strength(winner) - strength(loser))) /
          overlap_of_pairs(rules.players);
      strength(winner) += step * variance(winner);
      strength(loser) -= step * variance(loser);
    }
  }
}

void OpponentPicker::adopt(const Standings& standings, const Tally& fitted) {
  double sum = 0;
  for (const BotId bot : standings.ranking) {
    const Rating& rating = standings.ratings[index(bot)];
    const auto matches = [&](const Tally& tally) {
      return tally.bots()[index(bot)].totals().matches;
    };
    // A bot that has played many more matches since is better known from its quick estimate.
    if (rating.is_bounded() && matches(*tally_) <= 2 * matches(fitted)) {
      strength(bot) = rating.elo / elo_per_strength;
    }
    sum += strength(bot);
  }
  if (!standings.ranking.empty())
    newcomer_strength_ = sum / static_cast<double>(standings.ranking.size());
}

std::vector<BotId> OpponentPicker::table_for(BotId leader, std::span<const Candidate> others) {
  const double own_strength = strength(leader);
  const double own_need = need(leader);
  const double own_variance = variance(leader);
  std::vector<Option> options;
  for (const auto [bot, deals_in_hand] : others) {
    if (bot == leader) continue;
    const double chance = chance_of_win(own_strength - strength(bot));
    // A result says little about one bot while the other is unknown.
    const double gain = own_need / (1 + variance(bot)) + need(bot) / (1 + own_variance);
    // Chance varies the opponents, as one bot can be awkward for another whatever their ratings.
    const double luck = 0.5 + random_.fraction();
    options.push_back({chance * (1 - chance) * gain * luck / std::sqrt(1 + deals_in_hand), bot});
  }
  const std::size_t opponents = tally_->plan().rules.players - 1;
  constexpr std::size_t reserves = 8;
  keep_best(options, opponents + reserves);
  for (auto& [value, bot] : options) value *= tally_->pairs().novelty(leader, bot);
  keep_best(options, opponents);

  std::vector<BotId> table{leader};
  for (const Option& option : options) table.push_back(option.bot);
  random_.shuffle(table);
  return table;
}

}  // namespace ghost::sim
