// The settings of one side of TLS.
#pragma once

#include <memory>
#include <string>

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace ghost::net {

/// Null for plain TCP.
using Tls = std::shared_ptr<boost::asio::ssl::context>;

/// From PEM files. Both throw InputError.
Tls server_tls(const std::string& certificate_chain, const std::string& private_key);
/// Trusts the certificates in `authorities`, or if that is empty, the system's.
Tls client_tls(const std::string& authorities);

}  // namespace ghost::net
