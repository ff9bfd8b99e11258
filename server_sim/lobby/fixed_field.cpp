#include "server_sim/lobby/fixed_field.hpp"

#include "server_sim/lobby/standings_sender.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;
using v1::Refusal;

FixedField::FixedField(EntrySettings entry, DictionaryProvider provider, Begin begin,
                       const cli::Log& log)
    : entry_{std::move(entry)},
      provider_{std::move(provider)},
      begin_{std::move(begin)},
      lobby_{std::move(entry_.lobby), entry_.places, *this, log} {
  for (const std::string& name : entry_.names) lobby_.keep(name);
}

const DictionaryProvider& FixedField::admit(const v1::Hello& hello) {
  provider_.check_features(hello);
  const bool is_closed = phase_ != Phase::waiting || !entry_.names.empty();
  if (!is_closed || lobby_.knows(hello.name())) return provider_;
  throw Refused{Refusal::REASON_FULL, "this tournament has its entrants", 5s};
}

void FixedField::on_ready(Client& client, Time now) {
  ++ready_count_;
  if (client.name == entry_.first) first_is_ready_ = true;
  if (phase_ == Phase::waiting) {
    lobby_.log(now).info("{}{} is ready ({} of {})", client.name,
                         client.is_person ? ", a person," : "", ready_count_, entry_.places);
  } else if (phase_ == Phase::playing) {
    lobby_.log(now).info("{} is back", client.name);
    activity_->on_ready(client, now);
  }
}

void FixedField::on_absent(Client& client, Time now) {
  --ready_count_;
  if (client.name == entry_.first) first_is_ready_ = false;
  if (phase_ == Phase::playing) activity_->on_absent(client, now);
}

void FixedField::on_idle(Time now) {
  if (phase_ == Phase::playing) activity_->on_idle(now);
  advance_phase(now);
}

void FixedField::on_time(Time now) {
  if (phase_ == Phase::waiting && entry_.longest_wait > 0s) {
    phase_deadline_ = std::min(phase_deadline_, now + entry_.longest_wait);
  } else if (phase_ == Phase::starting) {
    phase_ = Phase::playing;
    for (Client* client : entrants_) {
      if (client->ready) activity_->on_ready(*client, now);
    }
  }
  if (phase_ == Phase::playing) activity_->on_time(now);
  advance_phase(now);
}

Time FixedField::next_wake() const {
  if (phase_ == Phase::starting) return Time{};
  return phase_ == Phase::playing ? activity_->next_wake() : net::never;
}

void FixedField::advance_phase(Time now) {
  if (phase_ == Phase::waiting && can_begin(now)) begin(now);
  if (phase_ == Phase::playing && activity_->finished()) {
    phase_ = Phase::ending;
    if (rank_) standings_ = rank_();
    // A bot that has just lost its link gets this long to come back and hear of the end.
    phase_deadline_ = now + 1s;
    for (const Client* client : entrants_) {
      if (!client->leaving) not_told_of_end_.insert(client);
    }
  }
  if (phase_ == Phase::ending) announce_end(now);
}

bool FixedField::can_begin(Time now) const {
  if (!first_is_ready_) return false;
  if (now < phase_deadline_) return ready_count_ >= entry_.places;
  const std::size_t seats = provider_.tournament_start().tournament_start().rules().players();
  return ready_count_ >= (entry_.names.empty() ? seats : 1);
}

/// `begin_` may be slow, so play and its clocks start only with the next event.
void FixedField::begin(Time now) {
  if (entry_.names.empty()) {
    // The order does not depend on who came first, so a seed always gives the same tournament.
    std::vector<Client*> clients = lobby_.connected();
    std::ranges::sort(clients, {}, [this](const Client* client) {
      return std::tuple{client->name != entry_.first, lobby_.authenticator().place(client->name),
                        std::string_view{client->name}};
    });
    for (const Client* client : clients) {
      if (client->ready && entry_.names.size() < entry_.places) {
        entry_.names.push_back(client->name);
      } else {
        lobby_.send_away(*client, {Refusal::REASON_FULL, "others were ready sooner", 5s}, now);
      }
    }
  }
  for (const std::string& name : entry_.names) {
    entrants_.push_back(&lobby_.keep(name));
    entrants_.back()->id = static_cast<BotId>(entrants_.size() - 1);
  }
  activity_ = &begin_(entrants_);
  phase_ = Phase::starting;
}

void FixedField::announce_end(Time now) {
  const StandingsSender sender{standings_};
  for (const Client* client : lobby_.connected()) {
    not_told_of_end_.erase(client);
    if (index(client->id) < standings_.size()) sender.send(*client, standings_[index(client->id)]);
    lobby_.end_tournament_for(*client, now);
  }
  if (not_told_of_end_.empty() || now >= phase_deadline_) phase_ = Phase::over;
}

}  // namespace ghost::sim
