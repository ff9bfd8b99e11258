#include "server_sim/tournament/matchmaker.hpp"

#include <algorithm>

namespace ghost::sim {

const Fixture* Matchmaker::next() {
  if (recorder_->is_decided()) return nullptr;
  for (; !to_reconsider_.empty(); to_reconsider_.erase(to_reconsider_.begin())) {
    const BotId bot = *to_reconsider_.begin();
    for (auto& waiting = parked_[index(bot)]; !waiting.empty() && can_take_match(bot);) {
      const std::uint64_t number = waiting.front();
      waiting.pop_front();
      --parked_count_;
      if (offer(number)) return &fixture_;
    }
  }
  while (next_number_ < schedule_->size() && parked_count_ < max_parked) {
    const std::uint64_t number = next_number_++;
    if (!schedule_->plays(number)) continue;
    if (!recorder_->has_match(number) && offer(number)) return &fixture_;
  }
  return nullptr;
}

void Matchmaker::reconsider(BotId bot) {
  if (!parked_[index(bot)].empty()) to_reconsider_.insert(bot);
}

bool Matchmaker::exhausted() const {
  return recorder_->is_decided() || (next_number_ == schedule_->size() && parked_count_ == 0);
}

bool Matchmaker::can_take_match(BotId bot) const {
  const Client& client = matches_->least_busy(bot);
  const Presence presence = matches_->presence(client.id);
  if (presence != Presence::present) return presence == Presence::gone;
  // More would only wait for it, in places that other bots could use.
  constexpr std::uint32_t enough_for_one_at_a_time = 4;
  const bool has_enough = !client.answers_concurrently && client.max_matches == 0 &&
                          client.matches_in_hand >= enough_for_one_at_a_time;
  return !has_enough && client.can_take_match();
}

/// Looks the match up, and parks it if it cannot start.
bool Matchmaker::offer(std::uint64_t number) {
  schedule_->look_up(number, fixture_);
  // The matches of a table of people all wait for the same one. That keeps them in their order, so
  // that the people take turns to open.
  const auto busy = std::ranges::min_element(fixture_.seating, {}, [this](BotId bot) {
    return std::pair{can_take_match(bot),
                     matches_->client(bot).plays_on_request ? index(bot) : SIZE_MAX};
  });
  if (can_take_match(*busy)) return true;
  parked_[index(*busy)].push_back(number);
  ++parked_count_;
  return false;
}

}  // namespace ghost::sim
