#include "server_sim/tournament/attendance.hpp"

#include <algorithm>

namespace ghost::sim {

Attendance::Attendance(std::size_t bots, GracePolicy policy)
    : policy_{policy}, bots_(bots, {.grace = policy.grace}) {}

void Attendance::arrive(BotId bot, Time now) {
  if (present_ == 0 && (policy_.waits_for_anyone || deadlines_.empty())) start_waiting(now);
  ++present_;
  Bot& state = bots_[index(bot)];
  deadlines_.erase({state.deadline(), bot});
  const Duration left = state.is_starting ? policy_.grace : state.deadline() - now;
  state = {Presence::present, std::max(left, Duration{}), now};
}

void Attendance::depart(BotId bot, Time now) {
  --present_;
  Bot& state = bots_[index(bot)];
  state = {Presence::away, std::min(state.grace + (now - state.since), policy_.grace), now};
  deadlines_.emplace(state.deadline(), bot);
}

void Attendance::give_up_on(BotId bot) {
  Bot& state = bots_[index(bot)];
  deadlines_.erase({state.deadline(), bot});
  state = {Presence::gone};
}

void Attendance::await_start(BotId bot) {
  Bot& state = bots_[index(bot)];
  deadlines_.erase({state.deadline(), bot});
  state = {.presence = Presence::away, .is_starting = true};
}

std::optional<BotId> Attendance::overdue(Time now) const {
  return next_wake() <= now ? std::optional{deadlines_.begin()->second} : std::nullopt;
}

Time Attendance::next_wake() const {
  const bool is_paused = present_ == 0 && policy_.waits_for_anyone;
  return deadlines_.empty() || is_paused ? net::never : deadlines_.begin()->first;
}

void Attendance::start_waiting(Time now) {
  deadlines_.clear();
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    if (bots_[bot].presence != Presence::away || bots_[bot].is_starting) continue;
    bots_[bot].since = now;
    deadlines_.emplace(bots_[bot].deadline(), static_cast<BotId>(bot));
  }
}

}  // namespace ghost::sim
