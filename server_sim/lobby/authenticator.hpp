// Decides from a bot's Hello whether it may log in.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "proto/fwd.hpp"
#include "server_sim/tokens/token_file.hpp"

namespace ghost::sim {

class Authenticator {
 public:
  enum class Naming {
    fixed,      // a bot must give the invitation's name
    suggested,  // its first Hello may replace that name with one of its own
    assigned,   // it gets that name, whichever it gives
  };

  /// Admits every bot, without checking tokens.
  Authenticator() = default;
  Authenticator(const std::vector<Login>& logins, Naming naming);

  /// From now on it admits only bots that are invited. This replaces any invitation with that
  /// place.
  void invite(const Login& login, Naming naming, std::size_t place);
  /// Replaces the logins whose names are fixed, and returns the names whose tokens are no
  /// longer good. Throws InputError, and changes nothing, if another invitation has one of the
  /// names.
  std::vector<std::string> invite_only(const std::vector<Login>& logins);
  /// From now on a bot needs a token only to use the name of a login.
  void admit_strangers() { checks_tokens_ = false; }

  bool checks_tokens() const { return checks_tokens_; }
  bool needs_token(const std::string& name) const { return invited_.contains(name); }

  std::size_t logins() const { return invited_.size(); }
  /// Of the logins, in no order.
  std::vector<std::string> names() const;
  bool invites(const std::string& name) const {
    return !checks_tokens() || invited_.contains(name);
  }

  /// Returns the bot's name. Throws Refused.
  std::string admit(const v1::Hello& hello);
  /// Remembers why a bot that we started cannot get in.
  void note_refusal(const v1::Hello& hello, std::string why);
  /// Those reasons, by place.
  const std::map<std::size_t, std::string>& refusals() const { return refusals_; }
  /// The position of a name among the logins, or SIZE_MAX for a ladder's guest.
  std::size_t place(const std::string& name) const;

 private:
  struct Account {
    std::string token;
    std::size_t place;
    Naming naming;
  };

  using Accounts = std::unordered_map<std::string, Account>;

  Accounts::iterator find_by_token(const v1::Hello& hello);
  std::string check_token(const v1::Hello& hello);

  Accounts invited_;
  bool checks_tokens_ = false;
  std::map<std::size_t, std::string> refusals_;
};

}  // namespace ghost::sim
