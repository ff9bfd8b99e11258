// The bot's live matches: follows each one, and answers its requests.
#pragma once

#include <memory>

#include <boost/unordered/unordered_flat_map.hpp>

#include "bot/session/replies.hpp"
#include "engine/strategy/participant.hpp"
#include "engine/strategy/venue.hpp"
#include "engine/strategy/yardsticks.hpp"

namespace ghost::bot {

/// Each function that takes a message throws ProtocolError if it does not fit the match.
class Matches {
 public:
  /// The most that a server can make the bot hold: 256,000 matches without words of their own.
  static constexpr std::size_t max_bytes = std::size_t{250} << 20;
  /// Of what a slow strategy has yet to be told or asked.
  static constexpr std::size_t max_backlog = 20'000;

  /// `salt` keeps a server from choosing match ids that collide.
  Matches(Uplink& uplink, Strategy& strategy, Duration delay, std::uint64_t salt);

  std::size_t size() const { return live_.size(); }

  void start(const v1::MatchStart& message, const std::shared_ptr<const Venue>& venue);
  void answer(const v1::Request& request, Time now);
  void hear(const v1::RoundEnd& message);
  void end(const v1::MatchEnd& message);
  /// Forgets them all. After a reconnection, the server tells them again.
  void clear();

  void on_time(Time now) { replies_.on_time(now); }
  Time next_wake() const { return replies_.next_wake(); }

 private:
  /// A slow strategy's seat, which only the thinking lane touches.
  struct Thinker {
    std::shared_ptr<const Venue> venue;
    Participant participant;
  };

  struct Live {
    /// For a slow strategy, a stand-in whose answer goes out if the thinker's is not in time.
    Participant participant;
    std::shared_ptr<Thinker> thinker;
    std::uint32_t rounds_retold = 0;
    std::size_t bytes = 0;
  };

  struct SaltedHash {
    std::uint64_t salt;
    std::size_t operator()(std::uint64_t id) const { return scramble(id ^ salt); }
  };

  Live& find(std::uint64_t match_id);
  void weigh(Live& match);
  void think(proto::Task task);

  Uplink* uplink_;
  Strategy* strategy_;
  Yardstick stand_in_{minimax_letters};
  Duration delay_;
  Replies replies_;
  boost::unordered_flat_map<std::uint64_t, std::unique_ptr<Live>, SaltedHash> live_;
  std::size_t bytes_ = 0;
  std::size_t backlog_ = 0;
};

}  // namespace ghost::bot
