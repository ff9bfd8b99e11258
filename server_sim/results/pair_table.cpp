#include "server_sim/results/pair_table.hpp"

#include "engine/random.hpp"

namespace ghost::sim {

void for_each_pair(std::span<const Finish> finishes, std::size_t seats,
                   const std::function<void(BotId, BotId, const HeadToHead&)>& visit) {
  // This puts each bot's places side by side, in the order of the matches.
  std::vector<Finish> by_bot{finishes.begin(), finishes.end()};
  std::ranges::stable_sort(by_bot, {}, &Finish::bot);
  const std::size_t matches = finishes.size() / seats;
  for (std::size_t first = 0; first < by_bot.size(); first += matches) {
    for (std::size_t second = first + matches; second < by_bot.size(); second += matches) {
      HeadToHead record;
      for (std::size_t match = 0; match < matches; ++match) {
        ++record.of(by_bot[first + match].place, by_bot[second + match].place);
      }
      // Only in a damaged file do the matches of a deal have different bots.
      if (by_bot[first].bot != by_bot[second].bot)
        visit(by_bot[first].bot, by_bot[second].bot, record);
    }
  }
}

void PairTable::add(std::uint64_t deal, std::uint64_t fingerprint,
                    std::span<const Finish> finishes) {
  matches_.add(scramble(fingerprint));
  OpenDeal& open = open_[deal];
  open.fingerprint += scramble(fingerprint);
  open.finishes.insert(open.finishes.end(), finishes.begin(), finishes.end());
  if (open.finishes.size() < seats_ * deal_size_) return;

  for_each_pair(open.finishes, seats_, [&](BotId first, BotId second, const HeadToHead& record) {
    Pair& pair = pairs_[{first, second}];
    pair.record.ahead += record.ahead;
    pair.record.level += record.level;
    pair.record.behind += record.behind;
    pair.squared_points += record.points() * record.points();
    pair.deals.add(open.fingerprint);
  });
  open_.erase(deal);
}

const PairTable::Pair* PairTable::find(BotId bot, BotId opponent) const {
  const auto found = pairs_.find(std::minmax(bot, opponent));
  return found == pairs_.end() ? nullptr : &found->second;
}

HeadToHead PairTable::between(BotId bot, BotId opponent) const {
  const Pair* pair = find(bot, opponent);
  if (pair == nullptr) return {};
  return bot < opponent ? pair->record : pair->record.reversed();
}

double PairTable::novelty(BotId bot, BotId opponent) const {
  const Pair* pair = find(bot, opponent);
  if (pair == nullptr) return 1;
  return static_cast<double>(pair->deals.distinct()) / static_cast<double>(pair->deals.total());
}

std::vector<PairScore> PairTable::scores() const {
  const auto most_points = static_cast<double>(2 * deal_size_);
  std::vector<PairScore> scores;
  scores.reserve(pairs_.size());
  for (const auto& [bots, pair] : pairs_) {
    const auto deals = static_cast<double>(pair.deals.total());
    scores.push_back(
        {bots.first, bots.second, static_cast<double>(pair.deals.distinct()),
         static_cast<double>(pair.record.points()) / most_points / deals,
         static_cast<double>(pair.squared_points) / most_points / most_points / deals});
  }
  return scores;
}

}  // namespace ghost::sim
