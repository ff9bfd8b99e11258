#include "server_sim/lobby/authenticator.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "engine/text/strings.hpp"
#include "proto/limits.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {

Authenticator::Authenticator(const std::vector<Invitation>& invitations, Naming naming) {
  for (const auto& [name, token] : invitations) {
    invited_.emplace(name, Account{token, invited_.size(), naming});
  }
}

void Authenticator::admit(const v1::Hello& hello) {
  if (hello.version() < proto::protocol_version) {
    throw Refused{v1::Refusal::REASON_VERSION,
                  fmt::format("this server speaks version {} of the protocol, not {}",
                              proto::protocol_version, hello.version())};
  }
  if (!proto::is_valid_name(hello.name())) {
    throw Refused{v1::Refusal::REASON_BAD_NAME, fmt::format("a name is {}", proto::name_rule)};
  }
  if (hello.resume_key().size() > proto::max_resume_key_bytes) {
    throw Refused{v1::Refusal::REASON_LIMIT,
                  fmt::format("a resume key has at most {} bytes", proto::max_resume_key_bytes)};
  }
  if (checks_tokens()) check_token(hello);
}

std::size_t Authenticator::place(const std::string& name) const {
  return checks_tokens() ? invited_.at(name).place : 0;
}

void Authenticator::check_token(const v1::Hello& hello) {
  const auto named = invited_.find(hello.name());
  if (named != invited_.end() && net::same_secret(named->second.token, hello.token())) {
    named->second.naming = Naming::fixed;
    return;
  }
  const auto holder = std::ranges::find_if(invited_, [&](const auto& entry) {
    return entry.second.naming == Naming::suggested &&
           net::same_secret(entry.second.token, hello.token());
  });
  if (holder == invited_.end()) {
    throw Refused{v1::Refusal::REASON_BAD_TOKEN,
                  fmt::format("{} is not invited with that token; ask the host for your name and "
                              "token",
                              quote(hello.name()))};
  }
  if (invited_.contains(hello.name())) {
    throw Refused{v1::Refusal::REASON_NAME_TAKEN,
                  fmt::format("another bot is called {}", quote(hello.name()))};
  }
  auto renamed = invited_.extract(holder);
  renamed.key() = hello.name();
  renamed.mapped().naming = Naming::fixed;
  invited_.insert(std::move(renamed));
}

}  // namespace ghost::sim
