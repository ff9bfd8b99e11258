// ghost-sim invite: adds names to a token file, and prints an invitation for each.
#include <filesystem>

#include <boost/json/value.hpp>

#include "common/net/certificate.hpp"
#include "common/net/crypto.hpp"
#include "common/text/json_text.hpp"
#include "common/text/output_file.hpp"
#include "common/text/unicode.hpp"
#include "proto/invitation.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/launch/bot_spec.hpp"
#include "server_sim/tokens/token_file.hpp"

namespace ghost::sim {
namespace {

class InviteCommand final : public cli::Command {
 public:
  cli::About about() const override {
    return {"invite",
            "--tokens FILE --server HOST:PORT NAME...",
            "make an invitation for each member",
            "Adds the names to the token file with random tokens, and prints an invitation for "
            "each, one a line. It holds all that the member needs, and is as secret as a password. "
            "A name that is in the file keeps its token. Send a running ladder SIGHUP afterwards.",
            {"ghost-sim invite --tokens tokens.txt --server club.example:4678 ann bob"}};
  }

  void declare(cli::Options& options) override {
    options.texts("name", "NAME...", names_, "the bots' names").positional = true;
    options.text("tokens", "FILE", path_, "the token file; it is made if need be");
    options.add({"server", "HOST:PORT", "the address at which members reach the server", "",
                 [this](auto text) { server_ = net::Address::parse(text); }});
    options.text("tls-cert", "FILE", certificate_, "the server's certificate, if you give it one");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    if (path_.empty() || !server_ || names_.empty()) {
      throw InputError{
          fmt::format("give a file, an address and names, as in '{}'", about().examples[0])};
    }
    if (server_->port == 0 || server_->host == "0.0.0.0" || server_->host == "::") {
      throw InputError{"--server",
                       "give the name or address, and the port, that members connect to"};
    }
    const std::vector<Login> logins = add_logins();
    const std::string fingerprint = net::fingerprint_of(
        certificate_.empty() ? net::own_credentials(path_).certificate : certificate_);
    boost::json::array all;
    for (const auto& [name, token] : logins) {
      const std::string text = proto::Invitation{*server_, name, token, fingerprint}.text();
      all.emplace_back(boost::json::object{{"name", name}, {"invitation", text}});
      if (!context.json) fmt::print("{}\n", text);
    }
    if (context.json) fmt::print("{}\n", json_text(boost::json::object{{"invitations", all}}));
    return cli::ExitStatus::done;
  }

 private:
  std::vector<Login> add_logins() const {
    const std::string before = std::filesystem::exists(path_) ? read_file(path_) : "";
    TokenFile file = read_token_file({path_, before});
    std::string added;
    std::vector<Login> logins;
    for (const std::string& name : names_) {
      auto known = std::ranges::find(file.logins, checked_name(name), &Login::name);
      if (known == file.logins.end()) {
        known = file.logins.insert(known, {name, net::random_secret()});
        added += file.line_for(*known);
      }
      logins.push_back(*known);
    }
    if (added.empty()) return logins;
    const std::string after =
        before + (before.empty() || before.ends_with('\n') ? "" : "\n") + added;
    read_token_file({path_, after});  // which refuses a name that looks like another
    replace_file(path_, after, Readers::owner);
    return logins;
  }

  std::string path_;
  std::optional<net::Address> server_;
  std::string certificate_;
  std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<cli::Command> invite_command() {
  return std::make_unique<InviteCommand>();
}

}  // namespace ghost::sim
