// Watches the processes of a tournament's bots: leaves out those that cannot start, and restarts
// those that crash.
#pragma once

#include <functional>

#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/lobby/lobby.hpp"
#include "server_sim/tournament/match_runner.hpp"

namespace ghost::sim {

class BotWatchdog {
 public:
  using Report = std::function<void(const Incident&)>;

  /// What becomes of a bot that fails again and again.
  enum class Persistence { give_up, keep_trying };

  BotWatchdog(BotProcesses& processes, Lobby& lobby, Report report, Time now,
              Persistence persistence = Persistence::give_up);

  struct Start {
    std::size_t places = 0;    // the bots that are not absent
    std::size_t entrants = 0;  // those of them that are no copies
    std::vector<Client*> ready;
    bool lacks_first = false;
  };

  /// Call it often until play begins.
  Start check_start(Time now);
  /// Call it often from then on.
  void check_play(MatchRunner& matches, Time now);
  /// Whether a person's seat has asked to leave.
  bool has_person_quit() const;
  /// Whether a bot was absent, or keeps failing.
  bool has_lost_a_bot() const;
  /// Reports the bots that still ran at the end, but had lost their link for good.
  void check_end(const MatchRunner& matches);
  /// Call it for each bot in turn, as play begins. It gives nothing for a copy, which it joins to
  /// its original.
  std::optional<Entrant> enter(Client& client);

  /// The rest is for a ladder whose entries change. This one starts `spec` as in BotProcesses.
  void replace(std::size_t bot, BotSpec spec, Time now);
  /// Stops watching the bot, and returns its client if it has entered.
  Client* release(std::size_t bot);
  /// Whether `client` is from `replace`, and has not entered yet.
  bool awaits(const Client& client) const;
  bool is_awaited(std::size_t bot) const { return bots_[bot].is_awaited; }
  bool is_out(std::size_t bot) const { return bots_[bot].is_out; }
  std::size_t number_of(const Client& client) const;

 private:
  static constexpr int restarts_logged = 10;

  struct WatchedBot {
    Time started;
    Time restart_at = net::never;
    bool is_restarting = false;  // started again, and not yet ready
    bool is_awaited = false;     // started while play goes on, and not yet entered
    bool is_out = false;         // absent, or given up
    bool is_down = false;        // tried again only now and then, and not ready since
    int restarts = 0;
    int failures_in_a_row = 0;
    std::uint64_t reply_id_at_failure = 0;
  };

  std::vector<Client*> find_clients();
  void leave_out(std::size_t bot);
  void mark_absent(std::size_t bot, const std::string& why);
  void on_failure(const Client& client, const std::string& why, MatchRunner& matches, Time now);

  BotProcesses* processes_;
  Lobby* lobby_;
  Report report_;
  Persistence persistence_;
  std::vector<WatchedBot> bots_;
  std::vector<Client*> entrants_;
};

}  // namespace ghost::sim
