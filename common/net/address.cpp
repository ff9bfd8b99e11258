#include "common/net/address.hpp"

#include <array>
#include <memory>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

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

bool Address::is_loopback() const {
  in_addr number{};
  if (inet_pton(AF_INET, host.c_str(), &number) == 1)
    return ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET;
  return to_lower(host) == "localhost" || host == "::1";
}

std::string own_network_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return Address{}.host;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> interfaces{first, freeifaddrs};
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    const in_addr& address = reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr;
    return inet_ntop(AF_INET, &address, text.data(), text.size());
  }
  return Address{}.host;
}

}  // namespace ghost::net
