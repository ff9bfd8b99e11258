// The settings of one side of TLS.
#pragma once

#include <memory>
#include <string>

#include "common/net/certificate.hpp"

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace ghost::net {

/// Null for plain TCP.
using Tls = std::shared_ptr<boost::asio::ssl::context>;

/// Both throw InputError.
Tls server_tls(const Credentials& credentials);
/// Trusts the certificates in `authorities`, or if that is empty, the system's.
Tls client_tls(const std::string& authorities);
/// Trusts only the certificate with this fingerprint, whatever host it is for.
Tls pinned_tls(const std::string& fingerprint);

/// What a listener accepts.
struct Security {
  Tls tls;
  /// With `tls`: whether a peer may still do without.
  bool allows_plain = false;
};

/// Whether the first two bytes from a peer are those of TLS. No frame or HTTP request starts so.
constexpr bool starts_tls(char first, char second) {
  return first == 0x16 && second == 0x03;
}

}  // namespace ghost::net
