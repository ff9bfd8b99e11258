#include "server_sim/tournament/request_queue.hpp"

namespace ghost::sim {

void RequestQueue::line_up(BotId bot) {
  idle_with_work_.insert(
      bots_[index(bot)].is_remote ? idle_with_work_.begin() : idle_with_work_.end(), bot);
}

void RequestQueue::set_remote(BotId bot) {
  Bot& state = bots_[index(bot)];
  if (!std::exchange(state.is_remote, true) && state.is_busy) ++room_;
}

void RequestQueue::push(BotId bot, std::size_t slot) {
  Bot& state = bots_[index(bot)];
  if (!state.is_busy && state.waiting.empty()) line_up(bot);
  state.waiting.push_back(slot);
}

std::optional<std::size_t> RequestQueue::pop() {
  if (!can_pop()) return std::nullopt;
  Bot& state = bots_[index(idle_with_work_.front())];
  if (!state.is_remote) --room_;
  idle_with_work_.pop_front();
  state.is_busy = true;
  const std::size_t slot = state.waiting.front();
  state.waiting.pop_front();
  return slot;
}

void RequestQueue::on_late_reply(BotId bot) {
  Bot& state = bots_[index(bot)];
  state.is_mute = false;
  if (state.overrun_end != net::never) release(bot);
}

void RequestQueue::on_timeout(BotId bot, Time now) {
  Bot& state = bots_[index(bot)];
  if (!state.is_busy || state.is_mute || state.overrun_end != net::never) return release(bot);
  state.overrun_end = now + longest_overrun;
  overruns_.emplace(state.overrun_end, bot);
}

void RequestQueue::on_absent(BotId bot) {
  Bot& state = bots_[index(bot)];
  if (!state.waiting.empty()) std::erase(idle_with_work_, bot);
  state.waiting.clear();
  on_late_reply(bot);
}

void RequestQueue::on_time(Time now) {
  while (next_wake() <= now) {
    const BotId bot = overruns_.begin()->second;
    bots_[index(bot)].is_mute = true;
    release(bot);
  }
}

void RequestQueue::release(BotId bot) {
  Bot& state = bots_[index(bot)];
  if (!std::exchange(state.is_busy, false)) return;
  overruns_.erase({std::exchange(state.overrun_end, net::never), bot});
  if (!state.is_remote) ++room_;
  if (!state.waiting.empty()) line_up(bot);
}

}  // namespace ghost::sim
