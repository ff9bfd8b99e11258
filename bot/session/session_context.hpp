// What the parts of a session share: the channel to the server, the rules and the running counts.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "bot/session/pacing.hpp"
#include "common/cli/log_rate_limiter.hpp"
#include "engine/rules/rules.hpp"
#include "engine/words/word_list.hpp"
#include "proto/channel.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {

struct Counts {
  std::uint64_t logins = 0;
  std::uint64_t tournaments = 0;
  std::uint64_t matches = 0;
  std::uint64_t wins = 0;
  std::uint64_t rounds = 0;
  std::uint64_t rounds_lost = 0;
  std::uint64_t forfeits = 0;
  std::uint64_t outages = 0;
  std::uint64_t missed_matches = 0;
  std::uint64_t replies = 0;
  std::uint64_t cipher_jobs = 0;
};

/// For a server that states none.
inline constexpr Duration default_move_time = std::chrono::seconds{1};

struct SessionContext {
  net::Host& host;
  const cli::Log& log;
  std::string version;  // of the bot
  /// For the lines that a server can trigger. A flood of faults must not hide the other events.
  cli::LogRateLimiter events{log, "events"};
  cli::LogRateLimiter faults{log, "faults", 20};
  std::optional<proto::Channel> channel;
  /// These three are of the latest tournament.
  Rules rules;
  Duration move_time = default_move_time;
  std::shared_ptr<const WordList> words;  // kept only for cipher jobs and the record
  LagEstimator lag;
  Counts counts;

  /// On the wire, no time left looks the same as no time stated.
  Duration time_left(std::uint64_t microseconds) const {
    return microseconds == 0 ? move_time : proto::from_microseconds(microseconds);
  }

  /// Without a link the message is dropped: the server asks again for what it still needs.
  void send(const proto::Message& message) {
    if (channel) channel->send(message);
  }
};

}  // namespace ghost::bot
