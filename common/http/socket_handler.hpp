// What an HTTP server's WebSockets are for.
#pragma once

#include <span>
#include <string_view>

#include "common/net/link.hpp"

namespace ghost::http {

/// A state machine on the server's thread. It has WebSockets, and links to local programs.
class SocketHandler {
 public:
  virtual ~SocketHandler() = default;

  /// Comes first, with a link for each of the programs that the server was given.
  virtual void on_start(std::span<net::Link* const> programs) = 0;
  /// Whether to open a WebSocket. Those from a page of another origin are refused before this.
  virtual bool admits(std::string_view path, net::Time now) const = 0;
  /// Texts that are sent to `socket` in quick succession may be joined into one message.
  virtual void on_open(net::Link& socket, std::string_view path, net::Time now) = 0;
  /// One message of a WebSocket, or whatever a program has written.
  virtual void on_bytes(net::Link& link, std::string_view bytes, net::Time now) = 0;
  virtual void on_close(net::Link& link, net::Time now) = 0;
};

}  // namespace ghost::http
