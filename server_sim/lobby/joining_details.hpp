// What the author of a bot needs to know to connect it to this server.
#pragma once

#include "common/net/address.hpp"

namespace ghost::sim {

struct JoiningDetails {
  net::Address address;
  bool is_loopback = true;
  bool needs_token = false;
  bool uses_tls = false;
};

}  // namespace ghost::sim
