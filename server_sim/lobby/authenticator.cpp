#include "server_sim/lobby/authenticator.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"
#include "proto/limits.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {

Authenticator::Authenticator(const std::vector<Login>& logins, Naming naming) {
  for (const Login& login : logins) {
    invited_.emplace(login.name, Account{login.token, invited_.size(), naming});
  }
  checks_tokens_ = !logins.empty();
}

void Authenticator::invite(const Login& login, Naming naming, std::size_t place) {
  checks_tokens_ |= invited_.empty();
  std::erase_if(invited_, [&](const auto& entry) { return entry.second.place == place; });
  refusals_.erase(place);
  invited_.emplace(login.name, Account{login.token, place, naming});
}

std::vector<std::string> Authenticator::names() const {
  std::vector<std::string> all;
  all.reserve(invited_.size());
  for (const auto& [name, account] : invited_) all.push_back(name);
  return all;
}

std::vector<std::string> Authenticator::invite_only(const std::vector<Login>& logins) {
  Authenticator next = *this;
  std::erase_if(next.invited_,
                [](const auto& entry) { return entry.second.naming == Naming::fixed; });
  next.checks_tokens_ = true;
  for (const Login& login : logins) {
    if (next.invited_.contains(login.name)) {
      throw InputError{"--tokens", quote(login.name) + " is a house bot's name; rename one"};
    }
    next.invited_.emplace(login.name, Account{login.token, SIZE_MAX, Naming::fixed});
  }
  std::vector<std::string> revoked;
  for (const auto& [name, account] : invited_) {
    const auto kept = next.invited_.find(name);
    if (kept == next.invited_.end() || kept->second.token != account.token) revoked.push_back(name);
  }
  *this = std::move(next);
  return revoked;
}

std::string Authenticator::admit(const v1::Hello& hello) {
  if (hello.version() < proto::protocol_version) {
    throw Refused{v1::Refusal::REASON_VERSION,
                  fmt::format("this server speaks version {} of the protocol, not {}",
                              proto::protocol_version, hello.version())};
  }
  if (!proto::is_valid_name(hello.name())) {
    throw Refused{v1::Refusal::REASON_BAD_NAME, fmt::format("a name is {}", proto::name_rule)};
  }
  if (!hello.bot_version().empty() && !proto::is_valid_name(hello.bot_version())) {
    throw Refused{v1::Refusal::REASON_BAD_NAME,
                  fmt::format("a bot's version is empty, or {}", proto::name_rule)};
  }
  if (hello.resume_key().size() > proto::max_resume_key_bytes) {
    throw Refused{v1::Refusal::REASON_LIMIT,
                  fmt::format("a resume key has at most {} bytes", proto::max_resume_key_bytes)};
  }
  return check_token(hello);
}

void Authenticator::note_refusal(const v1::Hello& hello, std::string why) {
  const auto holder = find_by_token(hello);
  if (holder != invited_.end()) refusals_[holder->second.place] = std::move(why);
}

std::size_t Authenticator::place(const std::string& name) const {
  return needs_token(name) ? invited_.at(name).place : SIZE_MAX;
}

Authenticator::Accounts::iterator Authenticator::find_by_token(const v1::Hello& hello) {
  return std::ranges::find_if(invited_, [&](const auto& entry) {
    return entry.second.naming != Naming::fixed &&
           net::same_secret(entry.second.token, hello.token());
  });
}

std::string Authenticator::check_token(const v1::Hello& hello) {
  if (const auto named = invited_.find(hello.name()); named != invited_.end()) {
    Account& account = named->second;
    if (net::same_secret(account.token, hello.token())) {
      if (account.naming == Naming::suggested) account.naming = Naming::assigned;
      return hello.name();
    }
  }
  const auto holder = find_by_token(hello);
  if (holder == invited_.end()) {
    if (!checks_tokens() && !needs_token(hello.name())) return hello.name();
    if (!checks_tokens()) {
      throw Refused{
          v1::Refusal::REASON_NAME_TAKEN,
          fmt::format("the name {} is taken by a house bot; choose another", quote(hello.name()))};
    }
    throw Refused{v1::Refusal::REASON_BAD_TOKEN,
                  fmt::format("{} is not invited with that token; ask the host for your name and "
                              "token",
                              quote(hello.name()))};
  }
  if (holder->second.naming == Naming::assigned) return holder->first;
  const auto looks_the_same = [&, form = visible_form(hello.name())](const auto& other) {
    return other.first != holder->first && visible_form(other.first) == form;
  };
  if (std::ranges::any_of(invited_, looks_the_same)) {
    throw Refused{v1::Refusal::REASON_NAME_TAKEN,
                  fmt::format("another bot is called {}", quote(hello.name()))};
  }
  auto renamed = invited_.extract(holder);
  renamed.key() = hello.name();
  renamed.mapped().naming = Naming::assigned;
  invited_.insert(std::move(renamed));
  return hello.name();
}

}  // namespace ghost::sim
