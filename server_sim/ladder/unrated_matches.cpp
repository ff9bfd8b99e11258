#include "server_sim/ladder/unrated_matches.hpp"

#include <algorithm>

namespace ghost::sim {

void UnratedMatches::add_house_bot(Client& client) {
  // A slow person would hold up the deals of a bot that takes only so many matches.
  if (client.max_matches == 0) house_bots_.push_back(&client);
}

std::vector<std::string> UnratedMatches::opponents() const {
  std::vector<std::string> names;
  names.reserve(house_bots_.size());
  for (const Client* bot : house_bots_) names.push_back(bot->name);
  return names;
}

void UnratedMatches::start_matches(Time now) {
  for (Person& person : people_) {
    if (!person.client->ready || !person.client->can_take_match()) continue;
    std::vector<BotId> seating = table_for(person);
    if (seating.empty()) continue;
    // The person opens the first match, and then moves on by one seat each time.
    const auto turns = static_cast<std::ptrdiff_t>(person.matches++ % seating.size());
    std::ranges::rotate(seating, seating.begin() + turns);
    const std::uint64_t number = next_number_++;
    matches_->start(
        {.number = number, .deal = number, .seating = std::move(seating), .is_rated = false}, now);
  }
}

std::vector<BotId> UnratedMatches::table_for(const Person& person) const {
  std::vector<const Client*> bots = house_bots_;
  std::ranges::stable_partition(
      bots, [&](const Client* bot) { return bot->name == person.client->wanted_opponent; });
  std::erase_if(bots, [this](const Client* bot) {
    return !bot->ready || bot->leaving || tally_->plan().entrants[index(bot->id)].is_hidden;
  });
  const std::size_t seats = tally_->plan().rules.players;
  if (bots.size() + 1 < seats) return {};
  std::vector<BotId> table{person.client->id};
  for (const Client* bot : std::span{bots}.first(seats - 1)) table.push_back(bot->id);
  return table;
}

}  // namespace ghost::sim
