#include "server_sim/lobby/roster.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

Roster::Roster(EntrySettings entry, Authenticator authenticator)
    : entry_{std::move(entry)}, authenticator_{std::move(authenticator)} {
  for (const std::string& name : entry_.names) {
    members_.emplace(name, Member{.client = {.name = name}, .has_place = true});
  }
}

Roster::Login Roster::log_in(const v1::Hello& hello, bool needs_own_words) {
  authenticator_.admit(hello, needs_own_words);
  const bool is_closed = !entrants_.empty() || !entry_.names.empty();
  if (is_closed && !members_.contains(hello.name())) {
    throw Refused{v1::Refusal::REASON_FULL, "this tournament has its entrants", 5s};
  }
  Member& member = members_[hello.name()];
  const auto is_key = [&](const std::string& key) {
    return !key.empty() && net::same_secret(key, hello.resume_key());
  };
  const bool same_process = is_key(member.latest_key);
  if (member.client.channel != nullptr && !authenticator_.checks_tokens() && !same_process &&
      !is_key(member.first_key)) {
    // If that connection is dead, its silence will soon show it.
    throw Refused{
        v1::Refusal::REASON_NAME_TAKEN,
        fmt::format("a bot called {} is connected; choose another name", quote(hello.name())), 2s};
  }
  member.latest_key = hello.resume_key();
  if (member.first_key.empty()) member.first_key = hello.resume_key();
  member.client.name = hello.name();
  return {&member.client, same_process};
}

void Roster::log_out(const Client& client) {
  const auto member = members_.find(client.name);
  if (!member->second.has_place) members_.erase(member);
}

void Roster::set_ready(Client& client, bool ready) {
  if (std::exchange(client.ready, ready) != ready) ready_count_ += ready ? 1 : -1;
}

bool Roster::can_seat(std::size_t seats) const {
  return entry_.names.empty() ? ready_count_ >= seats && has_first() : ready_count_ > 0;
}

bool Roster::has_first() const {
  const auto first = members_.find(entry_.first);
  return entry_.first.empty() || (first != members_.end() && first->second.client.ready);
}

std::vector<Client*> Roster::close_entry() {
  std::vector<Member*> order;
  order.reserve(members_.size());
  for (const std::string& name : entry_.names) order.push_back(&members_.at(name));
  if (order.empty()) {
    for (auto& [name, member] : members_) order.push_back(&member);
    // The order does not depend on who came first, so a seed always gives the same tournament.
    std::ranges::stable_sort(order, {}, [this](const Member* member) {
      const Client& client = member->client;
      return std::tuple{!client.ready, client.name != entry_.first,
                        authenticator_.place(client.name)};
    });
  }
  std::vector<Client*> others;
  for (Member* member : order) {
    member->has_place |= member->client.ready && entrants_.size() < entry_.places;
    member->client.id = static_cast<BotId>(entrants_.size());
    (member->has_place ? entrants_ : others).push_back(&member->client);
  }
  return others;
}

}  // namespace ghost::sim
