// The matches in play: asks each seat in turn, keeps its clock, and tells all seats what happened.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include <boost/intrusive/list.hpp>

#include "server_sim/match/match_messenger.hpp"
#include "server_sim/tournament/context.hpp"

namespace ghost::sim {

class MatchRunner {
 public:
  /// `on_free` is told of each bot of a match that has ended.
  MatchRunner(TournamentContext& context, const Game& game, std::function<void(BotId)> on_free);

  std::size_t size() const { return tables_.size() - free_.size(); }

  void start(const Fixture& fixture, Time now);
  /// Returns false if the reply is not to a request that is open, and open for this client.
  bool take(Client& client, const v1::Reply& reply, Time now);
  /// Tells a bot that is back about its matches, and starts the clocks that waited for it.
  void resend_matches(BotId bot, Time now);
  /// Forfeits the turns that wait for a bot that is now gone.
  void stop_waiting_for(BotId bot, Time now);

  /// Forfeits the turns whose time is up.
  void on_time(Time now);
  Time next_wake() const { return clocks_.empty() ? net::never : clocks_.front().deadline; }

  /// Shows `look` up to `count` of the matches.
  void watch(std::size_t count,
             const std::function<void(const Fixture&, const Referee&)>& look) const;

 private:
  /// While its clock runs, it is in `clocks_`.
  struct Table : boost::intrusive::list_base_hook<> {
    std::size_t slot = 0;
    std::optional<Referee> referee;  // absent while the table is free
    MatchRecord record;
    std::uint64_t request = 0;
    Time asked;
    Time deadline;

    std::uint64_t match_id() const { return record.fixture.number; }
    BotId bot_asked() const { return record.fixture.seating[index(referee->asked())]; }
  };

  void announce(const Table& table, Seat seat);
  void proceed(Table& table, const Verdict* verdict, Time now);
  void ask(Table& table, Time now);
  void stop_clock(Table& table) { clocks_.erase(clocks_.iterator_to(table)); }
  void tell_all(const Table& table, const v1::ServerMessage& message) const;
  void finish(Table& table);

  TournamentContext* context_;
  const Game* game_;
  std::function<void(BotId)> on_free_;
  MatchMessenger messenger_;
  RequestIds ids_;
  std::deque<Table> tables_;
  std::vector<Table*> free_;
  boost::intrusive::list<Table> clocks_;  // all get the same time, so the oldest is due first
};

}  // namespace ghost::sim
