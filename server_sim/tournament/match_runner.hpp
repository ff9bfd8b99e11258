// Runs matches among connected bots: keeps the clock of each request, and waits for absent bots.
#pragma once

#include <functional>

#include "common/cli/log.hpp"
#include "common/store/records.hpp"
#include "server_sim/match/remote_agent.hpp"
#include "server_sim/match/request_table.hpp"
#include "server_sim/tournament/attendance.hpp"
#include "server_sim/tournament/request_queue.hpp"

namespace ghost::sim {

/// None of it changes the results of bots that answer in time.
struct RunnerSettings {
  GracePolicy policy;
  /// How many of the bots that answer one request at a time may be working on one.
  std::size_t max_thinking = SIZE_MAX;
};

/// A tournament or a ladder: it starts matches, and takes their results.
class MatchOwner {
 public:
  virtual ~MatchOwner() = default;

  /// Its `clients`, by seat, hear of its last round only from `MatchRunner::announce_end`.
  virtual void on_match_over(const MatchRecord& match, std::span<Client* const> clients) = 0;
  /// The bot is no longer waited for.
  virtual void on_gone(BotId /*bot*/, Time /*now*/) {}
};

class MatchRunner {
 public:
  /// `clients` is by BotId, and may be null for a bot that has no match. All start as away. The
  /// arguments that are passed by reference must outlive the runner.
  MatchRunner(const TournamentPlan& plan, const Game& game, MatchSeeds seeds,
              std::span<Client* const> clients, RunnerSettings settings, MatchOwner& owner,
              const cli::Log& log);

  std::size_t size() const { return requests_.slots().size() - free_.size(); }
  Client& client(BotId bot) const { return *clients_[index(bot)]; }
  Presence presence(BotId bot) const { return attendance_[bot]; }

  /// The bot itself or one of its copies: whichever would get its next match.
  Client& least_busy(BotId bot) const;

  void start(const Fixture& fixture, Time now);
  /// Returns false if the reply is not to a request that is open for this client.
  bool take(Client& client, const v1::Reply& reply, Time now);
  /// Tells a bot how a match of its ended.
  void announce_end(const MatchRecord& match, Client& client);

  /// Tells the bot about its matches, and starts the clocks that waited for it.
  void on_ready(const Client& client, Time now);
  void on_absent(const Client& client, Time now);
  /// The bot is about to get ready, with all of its grace.
  void await_start(BotId bot) { attendance_.await_start(bot); }
  /// The bot, which is away, loses the rounds that it was asked about. Its other matches wait.
  void on_crash(BotId bot, Time now);
  /// Stops waiting for a bot, if it is away. It forfeits its turns until it is back.
  void give_up_on(BotId bot, Time now);
  /// The same for a bot that is away and has no match.
  void forget(BotId bot) { attendance_.give_up_on(bot); }
  /// The bot takes no processor from the others, so it does not count toward `max_thinking`.
  void let_think_freely(BotId bot) { queue_.set_remote(bot); }

  /// Sends the requests whose bots have become free. Call it after each of the others.
  void send_queued(Time now);
  bool has_requests_to_send() const { return queue_.can_pop(); }

  /// Forfeits the turns whose time is up, and gives up on the bots whose grace is.
  void on_time(Time now);
  Time next_wake() const {
    return std::min({requests_.next_deadline(), queue_.next_wake(), attendance_.next_wake()});
  }

  /// Calls `visit` for up to `count` of the rated matches.
  void inspect(std::size_t count,
               const std::function<void(const Fixture&, const Referee&)>& visit) const;

 private:
  struct RunningMatch;

  struct SeatAgent final : RemoteAgent {
    SeatAgent(MatchRunner& its_runner, RunningMatch& its_match, Client& client);
    std::optional<Reply> ask(const Referee& /*referee*/) override { return runner->ask(*match); }
    void on_verdict(const Referee& referee, const Verdict& verdict) override {
      if (!referee.finished()) RemoteAgent::on_verdict(referee, verdict);
    }

    MatchRunner* runner;
    RunningMatch* match;
  };

  struct RunningMatch : RequestSlot {
    explicit RunningMatch(const Game& game) : loop{game} {}
    SeatAgent& agent_asked() { return agents[index(loop.referee().asked())]; }

    MatchLoop loop;
    std::vector<SeatAgent> agents;  // by seat; empty while the slot is free
    SeatSet watchers;               // the seats that want to hear of the others' turns
    MatchRecord record;
  };

  /// A bot's last request that timed out, in case its reply still comes.
  struct MissedRequest {
    std::uint64_t id = 0;
    RunningMatch* match = nullptr;
    std::uint64_t match_number = 0;
    int round = 0;
    Time sent;
  };

  void announce(RunningMatch& match, Seat seat);
  void send_request(RunningMatch& match);
  static void show_turn(const RunningMatch& match, const v1::Request& request);
  Duration move_time_of(const Client& client) const;
  void take_late_reply(BotId bot, const v1::Reply& reply);
  std::optional<Reply> ask(RunningMatch& match);
  void record_if_over(RunningMatch& match);

  const TournamentPlan* plan_;
  const Game* game_;
  MatchSeeds seeds_;
  std::span<Client* const> clients_;
  MatchOwner* owner_;
  const cli::Log* log_;
  Attendance attendance_;
  MatchMessages messages_;
  RequestTable<RunningMatch> requests_;
  RequestQueue queue_;
  std::vector<MissedRequest> missed_;  // by bot
  std::vector<RunningMatch*> free_;
  Time now_;  // of the event being handled
};

}  // namespace ghost::sim
