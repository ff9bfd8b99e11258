// Turns HTTP connections into WebSockets, which are Links of a SocketHandler.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "common/http/server.hpp"
#include "common/http/socket_handler.hpp"
#include "common/http/stream.hpp"

namespace ghost::http {

using Request = boost::beast::http::request<boost::beast::http::empty_body>;

bool asks_for_websocket(const Request& request);
/// A browser lets any site open a WebSocket to us, and only tells us which site that is.
bool is_from_other_origin(const Request& request);

/// One server's WebSockets. It is used only on that server's thread.
class WebSockets {
 public:
  explicit WebSockets(const HttpLimits& limits) : limits_{limits} {}

  void start(boost::asio::io_context& io, std::unique_ptr<SocketHandler> handler,
             std::vector<process::Descriptor> programs);
  bool is_started() const { return handler_ != nullptr; }

  /// Takes over the connection and answers its handshake, or returns why it does not.
  std::optional<boost::beast::http::status> open(Stream& stream, const Request& request,
                                                 std::string_view path);

 private:
  HttpLimits limits_;
  std::unique_ptr<SocketHandler> handler_;
  std::vector<std::weak_ptr<net::Link>> opened_;
};

}  // namespace ghost::http
