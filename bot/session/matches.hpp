// The bot's live matches: follows each one, and answers its requests.
#pragma once

#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "bot/session/async_strategy.hpp"
#include "bot/session/house_words_cache.hpp"
#include "bot/session/record_queue.hpp"
#include "bot/session/scorekeeper.hpp"
#include "engine/match/participant.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::bot {

/// Every request gets a reply, and a message that does not fit its match harms no other match.
class Matches {
 public:
  using Game = std::shared_ptr<const SolvedGame>;

  /// The memory that a server can make the bot use: 256,000 matches. Further
  /// matches are not followed, so each of their requests is answered by itself.
  static constexpr std::size_t max_bytes = std::size_t{250} << 20;

  /// `player` plays in place of `strategy`, unless it is null. `salt` keeps a server from
  /// choosing match ids that collide.
  Matches(SessionContext& context, Replies& replies, Scorekeeper& scores, RecordQueue& record,
          Strategy& strategy, AsyncStrategy* player, Duration delay, std::uint64_t salt);

  std::size_t size() const { return live_.size(); }

  void start(const v1::MatchStart& message, const Game& game, Time now);
  /// These two throw LimitError if a line bot is far behind.
  void answer(const v1::Request& request, const Game& game, Time now);
  void on_verdict(const v1::RoundEnd& message, Time now);
  void on_turn(const v1::Turn& message, Time now);
  void on_substitution(const v1::Substitution& message);
  void end(const v1::MatchEnd& message, Time now);
  /// Forgets all matches. After a reconnection, the server sends them again.
  void clear(Time now);

 private:
  struct LiveMatch {
    /// With an asynchronous player, this follows the match and gives the fallback reply.
    Participant participant;
    std::shared_ptr<AsyncPlayer> async_player;
    HouseWordsCache::Handle house_words;
    Scorekeeper::MatchState score;
    std::unique_ptr<PlayedMatch> played;  // null unless it is being recorded
    std::uint64_t last_request = 0;
    std::uint32_t rounds_resent = 0;
    std::uint32_t next_round = 0;  // by the server's numbering
    std::size_t bytes = 0;

    const MatchView& view() const { return participant.view(); }
    bool has_turns_left() const;
    bool has_had(const v1::RoundEnd& message) const;
    bool is_won() const;
  };

  struct SaltedHash {
    std::uint64_t salt;
    std::size_t operator()(std::uint64_t id) const { return scramble(id ^ salt); }
  };

  std::unique_ptr<LiveMatch> join(const v1::MatchStart& message,
                                  HouseWordsCache::Handle house_words, const Game& game);
  /// Null if the strategy can play this game on the I/O thread.
  AsyncStrategy* async_for(const SolvedGame& game) const;
  void reply(LiveMatch& match, const v1::Request& request, Time now);
  void record_round(LiveMatch& match, const Verdict& verdict, bool knows_reason, Time now);
  void conclude(LiveMatch& match, bool won, Time now);
  void abandon(LiveMatch& match, Time now);
  void erase(const LiveMatch& match);
  LiveMatch* find(std::uint64_t match_id);
  void account_memory(LiveMatch& match, Time now);
  void note_fault(std::uint64_t match_id, std::string_view what, Time now);

  SessionContext* context_;
  Replies* replies_;
  Scorekeeper* scores_;
  RecordQueue* record_;
  BaselineStrategy fallback_{Baseline::quick_minimax};
  Strategy* strategy_;
  AsyncStrategy* player_;
  std::unique_ptr<AsyncStrategy> worker_;
  Duration delay_;
  HouseWordsCache house_words_;
  boost::unordered_flat_map<std::uint64_t, std::unique_ptr<LiveMatch>, SaltedHash> live_;
  std::size_t bytes_ = 0;
};

}  // namespace ghost::bot
