// Tracks which bots are connected, which are being waited for, and which have been given up on.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

enum class Presence : std::uint8_t {
  present,
  away,  // its matches wait for it
  gone,  // it forfeits each turn at once, until it comes back
};

struct GracePolicy {
  /// How long a bot may be away. Absence uses it up and presence restores it,
  /// so a bot that keeps disconnecting cannot delay the others for longer than it plays.
  Duration grace = std::chrono::seconds{15};
  /// Whether to pause while every bot is away, because the server's network is the likely cause.
  bool waits_for_anyone = true;
};

class Attendance {
 public:
  /// All start as away, and their grace starts with the first arrival.
  Attendance(std::size_t bots, GracePolicy policy);

  Presence operator[](BotId bot) const { return bots_[index(bot)].presence; }

  void arrive(BotId bot, Time now);
  void depart(BotId bot, Time now);
  /// The bot must be away.
  void give_up_on(BotId bot);

  /// The bot is away because it is being started, so it is waited for with no deadline.
  void await_start(BotId bot);

  /// A bot whose grace has run out.
  std::optional<BotId> overdue(Time now) const;
  Time next_wake() const;

 private:
  struct Bot {
    Presence presence = Presence::away;
    Duration grace{};
    Time since;
    bool is_starting = false;

    Time deadline() const { return since + grace; }
  };

  void start_waiting(Time now);

  GracePolicy policy_;
  std::vector<Bot> bots_;
  std::set<std::pair<Time, BotId>> deadlines_;
  std::size_t present_ = 0;
};

}  // namespace ghost::sim
