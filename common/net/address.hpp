// A host and a port, as users write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost::net {

struct Address {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  /// HOST:PORT, [IPV6]:PORT, or PORT or :PORT for loopback. Throws InputError.
  static Address parse(std::string_view text);
  std::string to_string() const;
  /// Whether the host is written as `localhost` or as a loopback address.
  bool is_loopback() const;
};

/// This machine's IPv4 address on its first network that is up, or else its loopback address.
std::string own_network_address();

inline constexpr std::string_view default_address = "127.0.0.1:4678";

}  // namespace ghost::net
