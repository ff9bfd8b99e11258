// Lets a sandbox that has no network reach one port of ours.
#pragma once

#include <cstdint>

#include <sys/types.h>

namespace ghost::process {

/// Listens on `port` in the network of the process `inside`, and joins each connection to that port
/// on our loopback, for as long as this process lives. It must have no other thread yet. Throws
/// std::system_error.
void relay_port(pid_t inside, std::uint16_t port);

}  // namespace ghost::process
