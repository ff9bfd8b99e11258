// The options that say where bots connect, and which bots may log in.
#pragma once

#include <optional>
#include <string>

#include "common/cli/log.hpp"
#include "common/cli/options.hpp"
#include "common/net/event_loop.hpp"
#include "server_sim/lobby/authenticator.hpp"
#include "server_sim/lobby/joining_details.hpp"
#include "server_sim/options/tls_options.hpp"

namespace ghost::sim {

struct ListenOptions {
  std::optional<net::Address> address;
  std::string tokens;
  bool open_to_all = false;
  TlsOptions tls;

  void declare(cli::Options& options, std::string help);
  /// Whether any option is set that needs an `address`.
  bool has_access_options() const {
    return open_to_all || !tokens.empty() || tls.has_credentials();
  }
  /// Both read the token file, if there is one. They throw InputError.
  std::vector<Login> logins(const cli::Log& log) const;
  Authenticator authenticator(const cli::Log& log) const {
    return {logins(log), Authenticator::Naming::fixed};
  }
  /// Logs the address. Throws InputError if it is public, without --tokens or --open-to-all.
  JoiningDetails listen(net::EventLoop& loop, const cli::Log& log) const;

 private:
  net::Security security(bool is_loopback, const cli::Log& log) const;
};

/// On a free port, for the bots that we start.
net::Address listen_on_loopback(net::EventLoop& loop, const cli::Log& log);

}  // namespace ghost::sim
