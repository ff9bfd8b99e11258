#include "common/http/access.hpp"

#include <algorithm>

#include <boost/asio/ip/host_name.hpp>

#include "engine/text/strings.hpp"

namespace ghost::http {

bool Access::admits_host(std::string_view host_header, bool is_over_loopback) const {
  if (names.empty() && !is_over_loopback) return true;
  const std::string name = name_in_host(host_header);
  const bool is_address =
      name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
  const std::string own = to_lower(boost::asio::ip::host_name());
  return is_address || name == "localhost" || name.ends_with(".localhost") || name == own ||
         name == own + ".local" || std::ranges::count(names, name, name_in_host) > 0;
}

std::string name_in_host(std::string_view host_header) {
  const std::size_t end =
      host_header.starts_with('[') ? host_header.find(']') + 1 : host_header.find(':');
  return to_lower(host_header.substr(0, end));
}

}  // namespace ghost::http
