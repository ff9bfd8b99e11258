// Talks to an HTTP server that a test has started on loopback.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost::test {

class HttpClient {
 public:
  explicit HttpClient(std::uint16_t port);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  /// Sends `request`, and returns all that comes until the server closes the connection.
  std::string exchange(std::string_view request) const;

 private:
  int socket_;
};

/// The body if the status is 200, and otherwise the status line.
std::string http_get(std::uint16_t port, std::string_view path);

}  // namespace ghost::test
