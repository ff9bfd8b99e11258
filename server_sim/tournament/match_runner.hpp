// Runs a tournament's matches among connected bots, and keeps the clock of each request.
#pragma once

#include <functional>

#include "server_sim/match/remote_agent.hpp"
#include "server_sim/match/request_table.hpp"
#include "server_sim/tournament/context.hpp"
#include "server_sim/tournament/request_queue.hpp"

namespace ghost::sim {

class MatchRunner {
 public:
  /// `on_free` is called for each bot of a match that has ended.
  MatchRunner(TournamentContext& context, const Game& game, std::size_t max_thinking,
              std::function<void(BotId)> on_free);

  std::size_t size() const { return requests_.slots().size() - free_.size(); }

  void start(const Fixture& fixture, Time now);
  /// Returns false if the reply is not to a request that is open for this client.
  bool take(Client& client, const v1::Reply& reply, Time now);
  /// Tells a bot that has reconnected about its matches, and starts the clocks that waited for it.
  void resend_matches(BotId bot, Time now);
  /// Forfeits the turns that wait for a bot that is now gone.
  void stop_waiting_for(BotId bot, Time now);
  void on_absent(BotId bot) { queue_.on_absent(bot); }
  void set_remote(BotId bot) { queue_.set_remote(bot); }
  /// Forfeits only the turns that an absent bot had been asked about.
  void forfeit_open_requests(BotId bot, Time now);
  /// Sends the requests whose bots have become free. Call it after each of the others.
  void send_queued(Time now);

  /// Forfeits the turns whose time is up.
  void on_time(Time now);
  Time next_wake() const { return std::min(requests_.next_deadline(), queue_.next_wake()); }

  /// Calls `visit` for up to `count` of the matches.
  void inspect(std::size_t count,
               const std::function<void(const Fixture&, const Referee&)>& visit) const;

 private:
  struct RunningMatch;

  struct SeatAgent final : RemoteAgent {
    SeatAgent(MatchRunner& its_runner, RunningMatch& its_match, Client& client);
    std::optional<Reply> ask(const Referee& /*referee*/) override { return runner->ask(*match); }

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

  TournamentContext* context_;
  const Game* game_;
  std::function<void(BotId)> on_free_;
  MatchMessages messages_;
  RequestTable<RunningMatch> requests_;
  RequestQueue queue_;
  std::vector<MissedRequest> missed_;  // by bot
  std::vector<RunningMatch*> free_;
  Time now_;  // of the event being handled
};

}  // namespace ghost::sim
