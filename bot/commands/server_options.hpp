// The options of `play` that say which server to join, as whom, and how to trust it.
#pragma once

#include "common/cli/options.hpp"
#include "common/net/tls.hpp"
#include "proto/invitation.hpp"

namespace ghost::bot {

class ServerOptions {
 public:
  void declare(cli::Options& options);
  /// Takes from the invitation what no other option gives. Throws InputError.
  void settle(const cli::Options& options);

  const net::Address& address() const { return login_.server; }
  /// Empty if the user gave none.
  const std::string& name() const { return login_.name; }
  const std::string& token() const { return login_.token; }
  /// A token leaves this machine only inside TLS, unless the user says otherwise.
  net::Tls tls() const;

 private:
  proto::Invitation login_{net::Address::parse(net::default_address)};
  std::optional<proto::Invitation> invitation_;
  bool wants_tls_ = false;
  bool refuses_tls_ = false;
  std::string authorities_;
};

}  // namespace ghost::bot
