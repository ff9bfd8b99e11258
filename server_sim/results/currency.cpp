#include "server_sim/results/currency.hpp"

#include <algorithm>
#include <unordered_map>

namespace ghost::sim {

std::vector<Currency> currency_of(const Tally& tally) {
  const std::vector<BotTally>& bots = tally.bots();
  std::vector currency(bots.size(), Currency::current);
  if (!tally.plan().has_open_field() || bots.empty()) return currency;
  const std::int64_t latest =
      std::ranges::max_element(bots, {}, &BotTally::last_played)->last_played;
  std::unordered_map<std::string, std::size_t> newest_version;
  for (std::size_t bot = 0; bot < bots.size(); ++bot) {
    const std::chrono::seconds unseen{latest -
                                      std::max(bots[bot].last_played, tally.first_played())};
    if (unseen > long_absence && !bots[bot].by_seat.empty()) currency[bot] = Currency::away;
    const auto [entry, is_first] =
        newest_version.emplace(tally.plan().entrants[bot].login_name(), bot);
    if (is_first) continue;
    const bool is_newer =
        bots[bot].by_seat.empty() || bots[bot].last_played >= bots[entry->second].last_played;
    currency[is_newer ? std::exchange(entry->second, bot) : bot] = Currency::old_version;
  }
  return currency;
}

std::vector<BotId> current_first(std::span<const BotId> ranking,
                                 std::span<const Currency> currency) {
  std::vector<BotId> listed{ranking.begin(), ranking.end()};
  std::ranges::stable_partition(
      listed, [&](BotId bot) { return currency[index(bot)] != Currency::old_version; });
  return listed;
}

std::string_view remark_for(Currency currency) {
  constexpr std::array<std::string_view, 3> remarks{"", "away", "old version"};
  return remarks[static_cast<int>(currency)];
}

}  // namespace ghost::sim
