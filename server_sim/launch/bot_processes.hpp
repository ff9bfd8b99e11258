// The bots that the server starts for itself, each with a token that only it is given.
#pragma once

#include <vector>

#include "common/cli/log.hpp"
#include "common/net/address.hpp"
#include "common/process/child_processes.hpp"
#include "server_sim/launch/bot_spec.hpp"
#include "server_sim/lobby/authenticator.hpp"

namespace ghost::sim {

struct LaunchSettings {
  net::Address server;
  std::uint64_t seed = 0;
  bool busy_poll = false;
  bool once = true;
};

class BotProcesses {
 public:
  /// Starts them. Throws std::runtime_error.
  BotProcesses(std::vector<BotSpec> bots, const LaunchSettings& launch, const cli::Log& log);

  /// An authenticator that admits only these bots, as entrants in this order.
  Authenticator authenticator() const { return {invitations_, Authenticator::Naming::suggested}; }

  const std::vector<BotSpec>& bots() const { return bots_; }

  /// Call before play starts. Throws std::runtime_error if a bot has exited or is not ready in
  /// time.
  void check_start() const;
  /// How its program ended, if it has.
  std::optional<std::string> ending(BotId bot) const { return children_.ending(index(bot)); }
  /// The bots whose programs have ended. Each is logged the first time.
  std::vector<BotId> ended();

  void wind_down(std::chrono::milliseconds patience) const { children_.wind_down(patience); }

 private:
  std::vector<BotSpec> bots_;
  const cli::Log* log_;
  std::vector<Invitation> invitations_;
  std::vector<bool> end_logged_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  process::ChildProcesses children_;
};

}  // namespace ghost::sim
