// The options that say how secrets cross a network.
#pragma once

#include "common/cli/options.hpp"
#include "common/net/certificate.hpp"

namespace ghost::sim {

struct TlsOptions {
  net::Credentials given;
  bool is_off = false;

  void declare(cli::Options& options) {
    options.text("tls-cert", "FILE", given.certificate,
                 "use TLS with this PEM certificate chain (default: one that the server makes)");
    options.text("tls-key", "FILE", given.private_key, "the certificate's PEM private key");
    options.flag("no-tls", is_off,
                 "let tokens and the links of seats cross a network in the clear");
  }

  /// Throws InputError if the options contradict each other.
  bool has_credentials() const {
    if (given.certificate.empty() != given.private_key.empty()) {
      throw InputError{"--tls-cert and --tls-key go together"};
    }
    if (is_off && !given.certificate.empty())
      throw InputError{"give --tls-cert or --no-tls, not both"};
    return !given.certificate.empty();
  }
};

}  // namespace ghost::sim
