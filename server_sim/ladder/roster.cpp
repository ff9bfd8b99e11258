#include "server_sim/ladder/roster.hpp"

#include <fmt/format.h>

#include "common/net/crypto.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/lobby/refused.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

Roster::Roster(LadderResults& results, std::size_t max_entrants)
    : results_{&results}, max_entrants_{max_entrants} {
  const std::vector<Entrant>& entrants = results.tally().plan().entrants;
  for (std::size_t bot = 0; bot < entrants.size(); ++bot) {
    by_visible_name_.emplace(visible_form(entrants[bot].name_as_stored()), static_cast<BotId>(bot));
  }
}

BotId Roster::guest_bot(const Client& client, Time now) {
  if (now >= end_of_day_) {
    versions_today_.clear();
    end_of_day_ = now + 24h;
  }
  const Entrant entrant = Entrant::versioned(login_of(client.name), client.version);
  const bool is_new = namesake_of(entrant) == nullptr;
  const auto today = versions_today_.find(client.name);
  if (is_new && today != versions_today_.end() && today->second >= max_versions_a_day) {
    throw Refused{v1::Refusal::REASON_LIMIT,
                  fmt::format("a bot may bring {} new versions a day; play as an earlier one",
                              max_versions_a_day)};
  }
  if (is_new && by_visible_name_.size() >= max_entrants_) {
    throw Refused{v1::Refusal::REASON_FULL,
                  fmt::format("this ladder has its limit of {} entrants; its host can raise "
                              "--max-entrants",
                              max_entrants_)};
  }
  const BotId bot = enter(entrant);
  if (is_new) ++versions_today_[client.name];
  return bot;
}

BotId Roster::house_bot(Entrant started) {
  const std::string login = login_of(started.name);
  Entrant entrant = Entrant::versioned(login, started.version, started.origin);
  if (const Entrant* namesake = namesake_of(entrant); namesake != nullptr && *namesake != entrant) {
    const std::string digest =
        net::to_hex(net::sha256(started.origin + started.version)).substr(0, 6);
    entrant = Entrant::versioned(login, digest, started.origin);
  }
  entrant.source = std::move(started.source);
  return enter(entrant);
}

/// An entrant that the host has renamed may log in under either name.
std::string Roster::login_of(const std::string& name) const {
  for (const auto& [login, label] : results_->tally().plan().labels) {
    if (visible_form(label.name) == visible_form(name)) return login;
  }
  return name;
}

const Entrant* Roster::namesake_of(const Entrant& entrant) const {
  const auto found = by_visible_name_.find(visible_form(entrant.name));
  if (found == by_visible_name_.end()) return nullptr;
  return &results_->tally().plan().entrants[index(found->second)];
}

BotId Roster::enter(const Entrant& entrant) {
  if (const Entrant* namesake = namesake_of(entrant)) {
    if (*namesake == entrant) return by_visible_name_.at(visible_form(entrant.name));
    throw Refused{v1::Refusal::REASON_NAME_TAKEN,
                  fmt::format("another bot on this ladder is called {}; choose another name",
                              quote(entrant.name))};
  }
  return by_visible_name_[visible_form(entrant.name)] = results_->add(entrant);
}

}  // namespace ghost::sim
