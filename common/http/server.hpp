// A small HTTP server on a thread of its own, with read-only resources and WebSockets.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/http/access.hpp"
#include "common/http/socket_handler.hpp"
#include "common/process/descriptor.hpp"

namespace ghost::http {

struct Resource {
  std::string content_type;
  std::string body;
};

/// Makes a resource on a low-priority worker thread, so that other requests do not wait for it.
/// `stop` is requested once nobody waits for the result.
using SlowResource =
    std::function<std::optional<Resource>(std::string_view query, const std::stop_token& stop)>;
using Answer = std::variant<std::optional<Resource>, SlowResource>;

struct HttpLimits {
  /// At the limit, a new connection closes the oldest, so idle clients cannot keep others out.
  std::size_t connections = 64;
  std::uint32_t request_bytes = 8192;
  /// The total time for sending the request and receiving the response.
  std::chrono::milliseconds time = std::chrono::seconds{10};
  /// At the limit, a new one is refused.
  std::size_t websockets = 256;
  /// A longer message closes its WebSocket.
  std::size_t message_bytes = 1000;
};

/// Answers one GET or HEAD request on each connection, until it is destroyed.
class HttpServer {
 public:
  /// Runs on the server's thread, and gets the path without its query. No resource means 404, and
  /// an exception 500.
  using Handler = std::function<Answer(std::string_view path)>;

  /// Port 0 takes any free one. Throws std::runtime_error if it cannot listen.
  HttpServer(const std::string& host, std::uint16_t port, Handler handler, HttpLimits limits = {},
             Access access = {});
  ~HttpServer();

  /// From now on it opens the WebSockets that `handler` admits. Call it at most once.
  void serve_sockets(std::unique_ptr<SocketHandler> handler,
                     std::vector<process::Descriptor> programs);

  std::uint16_t port() const;
  /// As in "http://127.0.0.1:8080/".
  std::string url() const;
  /// The same, but if it listens on every address, with one that other machines can reach. It is
  /// HTTPS if the server has that.
  std::string url_for_others() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace ghost::http
