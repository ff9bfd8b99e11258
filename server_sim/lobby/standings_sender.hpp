// Tells each bot that asked for it where it stands.
#pragma once

#include <span>

#include "proto/standings.hpp"
#include "server_sim/lobby/client.hpp"

namespace ghost::sim {

class StandingsSender {
 public:
  /// `field` has a row for each ranked bot, in any order.
  explicit StandingsSender(std::span<const proto::Standing> field);

  /// Does nothing unless the client is connected, and announced FEATURE_STANDINGS.
  void send(const Client& client, const proto::Standing& own) const;

 private:
  proto::Standings shared_;  // all but `own`
};

}  // namespace ghost::sim
