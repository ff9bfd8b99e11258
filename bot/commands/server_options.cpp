#include "bot/commands/server_options.hpp"

#include "proto/limits.hpp"

namespace ghost::bot {

void ServerOptions::declare(cli::Options& options) {
  options.group("Server");
  options
      .add({"invitation", "WORD",
            "the host's invitation, which sets the server, the name and the token", "",
            [this](auto text) { invitation_ = proto::Invitation::parse(text); }})
      .environment = "GHOST_INVITATION";
  options
      .add({"server", "HOST:PORT", "the server", login_.server.to_string(),
            [this](auto text) { login_.server = net::Address::parse(text); }})
      .environment = "GHOST_SERVER";
  options.text("name", "NAME", login_.name, "the bot's name (default: its strategy)").environment =
      "GHOST_NAME";
  options.text("token", "TOKEN", login_.token, "the secret that the host gave you").environment =
      "GHOST_TOKEN";
  options.flag("tls", wants_tls_,
               "use TLS, and verify the server's certificate and host name (default: with a token, "
               "beyond loopback)");
  options.text("tls-ca", "FILE", authorities_, "use TLS, trusting only this PEM certificate");
  options.flag("no-tls", refuses_tls_, "let the token cross a network in the clear");
}

void ServerOptions::settle(const cli::Options& options) {
  if (invitation_) {
    if (!options.given("server")) login_.server = invitation_->server;
    if (!options.given("name")) login_.name = invitation_->name;
    if (!options.given("token")) login_.token = invitation_->token;
  }
  if ((options.given("name") || invitation_) && !proto::is_valid_name(login_.name)) {
    throw InputError{fmt::format("the name {} is not {}", quote(login_.name), proto::name_rule)};
  }
  if (!proto::is_valid_token(login_.token))
    throw InputError{fmt::format("the token is not {}", proto::token_rule)};
  if (refuses_tls_ && (wants_tls_ || !authorities_.empty()))
    throw InputError{"--no-tls", "does not go with --tls or --tls-ca"};
}

net::Tls ServerOptions::tls() const {
  if (refuses_tls_) return nullptr;
  if (invitation_ && authorities_.empty()) return net::pinned_tls(invitation_->fingerprint);
  const bool has_secret_to_send =
      !login_.token.empty() && !login_.server.is_loopback() && login_.server.host != "0.0.0.0";
  return wants_tls_ || !authorities_.empty() || has_secret_to_send ? net::client_tls(authorities_)
                                                                   : nullptr;
}

}  // namespace ghost::bot
