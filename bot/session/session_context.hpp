// What the parts of a session share: the channel to the server, the rules and the running counts.
#pragma once

#include <cstdint>
#include <optional>

#include "bot/session/pacing.hpp"
#include "common/cli/log.hpp"
#include "engine/rules/rules.hpp"
#include "proto/channel.hpp"

namespace ghost::bot {

struct Counts {
  std::uint64_t logins = 0;
  std::uint64_t tournaments = 0;
  std::uint64_t matches = 0;
  std::uint64_t wins = 0;
  std::uint64_t rounds = 0;
  std::uint64_t rounds_lost = 0;
  std::uint64_t forfeits = 0;
  std::uint64_t replies = 0;
  std::uint64_t cipher_jobs = 0;
};

struct SessionContext {
  net::Host& host;
  const cli::Log& log;
  std::optional<proto::Channel> channel;
  Rules rules;  // of the latest tournament
  LagEstimator lag;
  Counts counts;

  /// Without a link the message is dropped: the server asks again for what it still needs.
  void send(const proto::Message& message) {
    if (channel) channel->send(message);
  }
};

}  // namespace ghost::bot
