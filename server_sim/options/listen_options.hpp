// The options that say where bots connect, and which may.
#pragma once

#include <optional>
#include <string>

#include "cli/log.hpp"
#include "cli/options.hpp"
#include "proto/net/event_loop.hpp"
#include "server_sim/lobby/door.hpp"

namespace ghost::sim {

struct ListenOptions {
  std::optional<proto::Address> address;
  std::string tokens;
  bool open_to_all = false;
  std::string certificate;
  std::string private_key;

  void declare(cli::Options& options, std::string help);
  /// Whether any option is set that needs an `address`.
  bool guards_a_door() const {
    return open_to_all || !tokens.empty() || !certificate.empty() || !private_key.empty();
  }
  /// Throws InputError.
  Door door() const;
  /// Logs where. Throws InputError if strangers could get in without the user having said so.
  void listen(proto::EventLoop& loop, const cli::Log& log) const;
};

/// On a free port, for the bots that we start.
proto::Address listen_on_loopback(proto::EventLoop& loop, const cli::Log& log);

}  // namespace ghost::sim
