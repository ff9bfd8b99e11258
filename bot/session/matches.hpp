// The bot's live matches: follows each one, and answers its requests.
#pragma once

#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "bot/session/replies.hpp"
#include "engine/match/participant.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::bot {

/// Each function that takes a message throws ProtocolError if it does not fit the match.
class Matches {
 public:
  /// The memory that a server can make the bot use: 256,000 matches without house words.
  static constexpr std::size_t max_bytes = std::size_t{250} << 20;
  /// The limit on requests and verdicts that are queued for a slow strategy.
  static constexpr std::size_t max_backlog = 20'000;

  /// `salt` keeps a server from choosing match ids that collide.
  Matches(SessionContext& context, Strategy& strategy, Duration delay, std::uint64_t salt);

  std::size_t size() const { return live_.size(); }

  void start(const v1::MatchStart& message, const std::shared_ptr<const SolvedGame>& game);
  void answer(const v1::Request& request, Time now);
  void on_verdict(const v1::RoundEnd& message);
  void end(const v1::MatchEnd& message);
  /// Forgets all matches. After a reconnection, the server sends them again.
  void clear();

  void on_time(Time now) { replies_.on_time(now); }
  Time next_wake() const { return replies_.next_wake(); }

 private:
  /// A slow strategy's state in one match. Only the strategy's worker thread uses it.
  struct SlowPlayer {
    std::shared_ptr<const SolvedGame> game;
    Participant participant;
  };

  struct LiveMatch {
    /// With a slow strategy, this is the fallback, whose reply is sent if the strategy is late.
    Participant participant;
    std::shared_ptr<SlowPlayer> slow_player;
    std::uint32_t rounds_resent = 0;
    std::size_t bytes = 0;
  };

  struct SaltedHash {
    std::uint64_t salt;
    std::size_t operator()(std::uint64_t id) const { return scramble(id ^ salt); }
  };

  LiveMatch& find(std::uint64_t match_id);
  void account_memory(LiveMatch& match);
  void queue_for_strategy(net::Task task);

  SessionContext* context_;
  Strategy* strategy_;
  BaselineStrategy fallback_{minimax_letters};
  Duration delay_;
  Replies replies_;
  boost::unordered_flat_map<std::uint64_t, std::unique_ptr<LiveMatch>, SaltedHash> live_;
  std::size_t bytes_ = 0;
  std::size_t backlog_ = 0;
};

}  // namespace ghost::bot
