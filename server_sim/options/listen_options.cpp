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
  tls.declare(options);
}

std::vector<Login> ListenOptions::logins(const cli::Log& log) const {
  if (tokens.empty()) return {};
  if (open_to_all) throw InputError{"give --tokens or --open-to-all, not both"};
  TokenFile file = read_token_file(TextFile::open(tokens));
  if (file.logins.empty()) {
    throw InputError{tokens, fmt::format("invites nobody; a line needs a name and a token of {} "
                                         "characters or more, as 'ghost-sim invite' writes it",
                                         min_token_length)};
  }
  for (const std::size_t line : file.title_lines) {
    log.warning("{}:{}: has no token of {} characters or more, so it is read as a title", tokens,
                line, min_token_length);
  }
  return std::move(file.logins);
}

/// An invitation always asks for TLS, so a server with tokens offers it on loopback too.
net::Security ListenOptions::security(bool is_loopback, const cli::Log& log) const {
  if (tls.has_credentials()) return {net::server_tls(tls.given)};
  if (tokens.empty()) return {};
  const bool allows_plain = is_loopback || tls.is_off;
  try {
    const net::Credentials own = net::own_credentials(tokens);
    if (!allows_plain)
      log.info("bots must use TLS, with an invitation or with --tls-ca {}", own.certificate);
    return {net::server_tls(own), allows_plain};
  } catch (const InputError&) {
    if (!allows_plain) throw;
    return {};
  }
}

JoiningDetails ListenOptions::listen(net::EventLoop& loop, const cli::Log& log) const {
  const net::Address wanted = address.value_or(net::Address{});
  const bool is_loopback = wanted.is_loopback();
  if (!is_loopback && tokens.empty() && !open_to_all) {
    throw InputError{"--listen", fmt::format("other machines can reach {}; give --tokens FILE, or "
                                             "--open-to-all to let anyone in",
                                             wanted.to_string())};
  }
  const net::Security chosen = security(is_loopback, log);
  const net::Address bound = loop.listen(wanted, chosen, warn_through(log));
  log.info("listening on {}", bound.to_string());
  return {bound, is_loopback, !tokens.empty(), chosen.tls && !chosen.allows_plain};
}

net::Address listen_on_loopback(net::EventLoop& loop, const cli::Log& log) {
  return loop.listen({}, {}, warn_through(log));
}

}  // namespace ghost::sim
