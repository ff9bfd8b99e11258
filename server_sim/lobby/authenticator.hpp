// Decides from a bot's Hello whether it may log in.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "proto/fwd.hpp"
#include "server_sim/lobby/invitations.hpp"

namespace ghost::sim {

class Authenticator {
 public:
  /// Whether an invitation's name is binding, or only a suggestion that the first Hello with its
  /// token may replace. A bot that the server starts may have a name of its own.
  enum class Naming { fixed, suggested };

  /// Admits every bot, without checking tokens.
  Authenticator() = default;
  Authenticator(const std::vector<Invitation>& invitations, Naming naming);

  bool checks_tokens() const { return !invited_.empty(); }

  std::size_t invitations() const { return invited_.size(); }
  bool invites(const std::string& name) const {
    return !checks_tokens() || invited_.contains(name);
  }

  /// Throws Refused.
  void admit(const v1::Hello& hello);
  /// The position of a name among the invitations, or 0 if tokens are not checked.
  std::size_t place(const std::string& name) const;

 private:
  struct Account {
    std::string token;
    std::size_t place;
    Naming naming;
  };

  void check_token(const v1::Hello& hello);

  std::unordered_map<std::string, Account> invited_;
};

}  // namespace ghost::sim
