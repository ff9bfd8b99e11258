// Holds requests back from bots that answer one at a time, so that no clock runs while a request
// only waits for its bot, or for a processor.
#pragma once

#include <deque>
#include <list>
#include <optional>
#include <set>
#include <vector>

#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

/// A request is known by the number of its slot. Bots take turns, in the order of their waiting.
class RequestQueue {
 public:
  /// How long past the deadline a bot may stay on a request before it is sent the next.
  static constexpr std::chrono::seconds longest_overrun{3};

  /// At most `max_thinking` bots work on a request at any time.
  RequestQueue(std::size_t bots, std::size_t max_thinking) : bots_(bots), room_{max_thinking} {}

  /// The bot has processors of its own, or is a person, so it does not count toward `max_thinking`.
  void set_remote(BotId bot);

  void push(BotId bot, std::size_t slot);
  /// A request to send now. Its bot is busy until one of the calls below.
  std::optional<std::size_t> pop();
  bool can_pop() const {
    return !idle_with_work_.empty() &&
           (room_ > 0 || bots_[index(idle_with_work_.front())].is_remote);
  }

  /// The bot's request is closed: it has replied, or is away.
  void release(BotId bot);
  void on_late_reply(BotId bot);
  /// The bot's time is up. If it is still thinking, the next request should not pay for that.
  void on_timeout(BotId bot, Time now);
  /// Drops the bot's waiting requests.
  void on_absent(BotId bot);

  void on_time(Time now);
  Time next_wake() const { return overruns_.empty() ? net::never : overruns_.begin()->first; }

 private:
  struct Bot {
    std::list<std::size_t> waiting;
    bool is_remote = false;
    bool is_busy = false;
    /// It let an overrun pass with no reply, so it is not waited for until it replies again.
    bool is_mute = false;
    Time overrun_end = net::never;
  };

  void line_up(BotId bot);

  std::vector<Bot> bots_;
  std::size_t room_;
  std::deque<BotId> idle_with_work_;
  std::set<std::pair<Time, BotId>> overruns_;
};

}  // namespace ghost::sim
