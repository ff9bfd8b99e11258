// Who may use an HTTP server.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/net/tls.hpp"

namespace ghost::http {

struct Access {
  /// The names that a request's Host may have, besides this machine's own and any address. Another
  /// site could point its name at us, and then read the pages. Without any, only requests that come
  /// over loopback are checked.
  std::vector<std::string> names;
  /// If set, the port speaks HTTPS too, and `secure_path` and WebSockets need it.
  net::Tls tls;
  std::string secure_path;
  /// Is told, on the server's thread, of a refusal that the host may have to mend.
  std::function<void(std::string_view)> warn = [](std::string_view /*why*/) {};

  bool admits_host(std::string_view host_header, bool is_over_loopback) const;
};

/// In lower case, and without its port.
std::string name_in_host(std::string_view host_header);

}  // namespace ghost::http
