// The options that say where bots connect, and which bots may log in.
#pragma once

#include <optional>
#include <string>

#include "common/cli/log.hpp"
#include "common/cli/options.hpp"
#include "common/net/event_loop.hpp"
#include "server_sim/lobby/authenticator.hpp"
#include "server_sim/lobby/joining_details.hpp"

namespace ghost::sim {

struct ListenOptions {
  std::optional<net::Address> address;
  std::string tokens;
  bool open_to_all = false;
  std::string certificate;
  std::string private_key;

  void declare(cli::Options& options, std::string help);
  /// Whether any option is set that needs an `address`.
  bool has_access_options() const {
    return open_to_all || !tokens.empty() || !certificate.empty() || !private_key.empty();
  }
  /// Both read the token file, if there is one. They throw InputError.
  std::vector<Invitation> invitations() const;
  Authenticator authenticator() const { return {invitations(), Authenticator::Naming::fixed}; }
  /// Logs the address. Throws InputError if it is public, without --tokens or --open-to-all.
  JoiningDetails listen(net::EventLoop& loop, const cli::Log& log) const;
};

/// On a free port, for the bots that we start.
net::Address listen_on_loopback(net::EventLoop& loop, const cli::Log& log);

}  // namespace ghost::sim
