// The bot's live matches: follows each one, and answers its requests.
#pragma once

#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "bot/session/async_strategy.hpp"
#include "engine/match/participant.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::bot {

/// Each function that takes a message throws ProtocolError if it does not fit the match.
class Matches {
 public:
  /// The memory that a server can make the bot use: 256,000 matches without house words.
  static constexpr std::size_t max_bytes = std::size_t{250} << 20;

  /// `line_bot` plays in place of `strategy`, unless it is null. `salt` keeps a server from
  /// choosing match ids that collide.
  Matches(SessionContext& context, Replies& replies, Strategy& strategy, AsyncStrategy* line_bot,
          Duration delay, std::uint64_t salt);

  std::size_t size() const { return live_.size(); }

  void start(const v1::MatchStart& message, const std::shared_ptr<const SolvedGame>& game);
  void answer(const v1::Request& request, Time now);
  void on_verdict(const v1::RoundEnd& message);
  void end(const v1::MatchEnd& message);
  /// Forgets all matches. After a reconnection, the server sends them again.
  void clear();

 private:
  struct LiveMatch {
    /// With an asynchronous player, this follows the match and gives the fallback reply.
    Participant participant;
    std::shared_ptr<AsyncPlayer> async_player;
    std::uint32_t rounds_resent = 0;
    std::size_t bytes = 0;
  };

  struct SaltedHash {
    std::uint64_t salt;
    std::size_t operator()(std::uint64_t id) const { return scramble(id ^ salt); }
  };

  /// Null if the strategy can play this game on the I/O thread.
  AsyncStrategy* async_for(const SolvedGame& game) const;
  LiveMatch& find(std::uint64_t match_id);
  void account_memory(LiveMatch& match);

  SessionContext* context_;
  Replies* replies_;
  BaselineStrategy fallback_{minimax_letters, quick_move};
  Strategy* strategy_;
  AsyncStrategy* line_bot_;
  std::unique_ptr<AsyncStrategy> worker_;
  Duration delay_;
  boost::unordered_flat_map<std::uint64_t, std::unique_ptr<LiveMatch>, SaltedHash> live_;
  std::size_t bytes_ = 0;
};

}  // namespace ghost::bot
