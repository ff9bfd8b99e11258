#include "server_sim/options/listen_options.hpp"

namespace ghost::sim {
namespace {

auto warn_through(const cli::Log& log) {
  return [&log](std::string_view warning) { log.warning("{}", warning); };
}

}  // namespace

void ListenOptions::declare(cli::Options& options, std::string help) {
  options.group("Listening");
  options.add({"listen", "HOST:PORT", std::move(help), address ? address->to_string() : "",
               [this](auto text) { address = net::Address::parse(text); }});
  options.text("tokens", "FILE", tokens, "let in only these bots: a name and a token on each line");
  options.flag("open-to-all", open_to_all, "let anyone in, also beyond loopback");
  options.text("tls-cert", "FILE", certificate, "use TLS, with this PEM certificate chain");
  options.text("tls-key", "FILE", private_key, "the certificate's PEM private key");
}

std::vector<Invitation> ListenOptions::invitations() const {
  if (tokens.empty()) return {};
  if (open_to_all) throw InputError{"give --tokens or --open-to-all, not both"};
  return read_invitations(TextFile::open(tokens));
}

JoiningDetails ListenOptions::listen(net::EventLoop& loop, const cli::Log& log) const {
  if (certificate.empty() != private_key.empty()) {
    throw InputError{"--tls-cert and --tls-key go together"};
  }
  const net::Tls tls = certificate.empty() ? nullptr : net::server_tls(certificate, private_key);
  const auto [bound, is_loopback] =
      loop.listen(address.value_or(net::Address{}), tls, warn_through(log));
  if (!is_loopback && tokens.empty() && !open_to_all) {
    throw InputError{"--listen", fmt::format("other machines can reach {}; give --tokens FILE, or "
                                             "--open-to-all to let anyone in",
                                             bound.to_string())};
  }
  if (!is_loopback && !tokens.empty() && !tls) {
    log.warning("tokens will cross the network in the clear; see --tls-cert");
  }
  log.info("listening on {}", bound.to_string());
  return {bound, is_loopback, !tokens.empty(), tls != nullptr};
}

net::Address listen_on_loopback(net::EventLoop& loop, const cli::Log& log) {
  return loop.listen({}, nullptr, warn_through(log)).address;
}

}  // namespace ghost::sim
