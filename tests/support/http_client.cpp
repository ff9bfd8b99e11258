#include "tests/support/http_client.hpp"

#include <array>
#include <system_error>

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ghost::test {

HttpClient::HttpClient(std::uint16_t port)
    : socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return;
  const int cause = errno;
  close(socket_);
  throw std::system_error{cause, std::generic_category(), "cannot connect"};
}

HttpClient::~HttpClient() {
  close(socket_);
}

std::string HttpClient::exchange(std::string_view request) const {
  send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
  std::string response;
  std::array<char, 4096> chunk{};
  for (ssize_t size = 0; (size = read(socket_, chunk.data(), chunk.size())) > 0;) {
    response.append(chunk.data(), size);
  }
  return response;
}

std::string http_get(std::uint16_t port, std::string_view path) {
  const std::string response =
      HttpClient{port}.exchange(fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n", path));
  if (!response.starts_with("HTTP/1.1 200")) return response.substr(0, response.find('\r'));
  return response.substr(response.find("\r\n\r\n") + 4);
}

}  // namespace ghost::test
