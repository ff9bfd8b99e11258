// All that a bot needs to join a server, as one word: ghost://NAME:TOKEN@HOST:PORT/FINGERPRINT
#pragma once

#include <string>
#include <string_view>

#include "common/net/address.hpp"

namespace ghost::proto {

struct Invitation {
  net::Address server;
  std::string name;
  std::string token;
  std::string fingerprint;  // of the server's certificate

  /// Throws InputError, which does not quote the text.
  static Invitation parse(std::string_view text);
  std::string text() const;
};

}  // namespace ghost::proto
