#include "common/net/address.hpp"

#include <fmt/format.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::net {

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
  const bool is_bracketed = host.starts_with('[') && host.ends_with(']');
  if (is_bracketed) host = host.substr(1, host.size() - 2);
  if (!port || host.find_first_of(is_bracketed ? "/ " : "/ :") != std::string_view::npos) {
    throw InputError{
        fmt::format("{} is not HOST:PORT, as in {} or [::1]:4678", quote(text), default_address)};
  }
  Address address{.port = *port};
  if (!host.empty()) address.host = host;
  return address;
}

std::string Address::to_string() const {
  if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host, port);
}

}  // namespace ghost::net
