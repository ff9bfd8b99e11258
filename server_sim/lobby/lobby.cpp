#include "server_sim/lobby/lobby.hpp"

#include <fmt/format.h>

#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;
using Kind = v1::BotMessage;
using v1::Refusal;

/// How long the end waits for a bot that has just lost its link, so that it hears of the end.
constexpr Duration parting_time = 1s;

Refused shutting_down(const std::string& why) {
  return {Refusal::REASON_SHUTTING_DOWN, why, 500ms};
}

void let_go_if_done(const Guest* guest) {
  if (guest != nullptr && guest->leaving && guest->matches_in_hand + guest->jobs_in_hand == 0) {
    throw Refused{Refusal::REASON_LEFT, "it asked to leave"};
  }
}

}  // namespace

Lobby::Lobby(LobbySettings settings, Handout handout, Begin begin, const cli::Log& log)
    : silence_limit_{settings.silence_limit},
      longest_wait_{settings.longest_wait},
      roster_{std::move(settings.entry), std::move(settings.door)},
      handout_{std::move(handout)},
      begin_{std::move(begin)},
      log_{log} {}

/// Whatever `action` finds wrong with a visit ends that visit, and nothing else.
void Lobby::attend(Visit& visit, Time now, const auto& action) {
  const auto dismiss = [&](const Refused& refusal) {
    const cli::Log& log = log_.at(now);
    if (refusal.reason() == Refusal::REASON_LEFT) {
      log.info("{} has left", visit.who());
    } else {
      log.warning("sent {} away: {}", visit.who(), refusal.what());
    }
    send_away(visit, refusal, now);
  };
  try {
    action();
  } catch (const Refused& refusal) {
    if (visit.guest() == nullptr) ++counts_.refused;
    dismiss(refusal);
  } catch (const proto::LimitError& error) {
    ++counts_.over_limit;
    dismiss({Refusal::REASON_LIMIT, error.what(), 1s});
  } catch (const proto::ProtocolError& error) {
    ++counts_.broken_frames;
    if (visit.guest() != nullptr) visit.guest()->absence = Reason::broken_frame;
    dismiss({Refusal::REASON_BROKEN_FRAME, error.what(), 0s});
  }
}

void Lobby::on_accept(proto::Link& link, Time now) {
  by_link_.emplace(&link, strangers_.emplace(strangers_.end(), link, now));
  const std::size_t limit = roster_.places() + spare_connections;
  if (by_link_.size() <= limit) return;
  // The one that has had longest to say hello goes, so idle sockets cannot keep an entrant out.
  attend(strangers_.front(), now, [limit] {
    throw Refused{Refusal::REASON_FULL,
                  fmt::format("the server is at its limit of {} connections", limit), 1s};
  });
}

void Lobby::on_bytes(proto::Link& link, std::string_view bytes, Time now) {
  Visit& visit = *by_link_.at(&link);
  attend(visit, now, [&] {
    visit.channel().feed(bytes, now);
    while (const auto frame = visit.channel().next_frame()) handle(visit, *frame, now);
    visit.channel().check_backlog();
    let_go_if_done(visit.guest());
  });
  if (phase_ == Phase::playing) activity_->on_lull(now);
  advance_phase(now);
}

void Lobby::on_close(proto::Link& link, const proto::Loss& loss, Time now) {
  Visit& visit = *by_link_.at(&link);
  if (visit.guest() != nullptr) {
    ++counts_.disconnects;
    log_.at(now).warning("lost {}: {}", visit.who(), loss.why);
  }
  forget(visit, now);
  advance_phase(now);
}

void Lobby::on_time(Time now) {
  if (next_sweep_ == Time::min() && phase_ == Phase::gathering && longest_wait_ > 0s) {
    phase_deadline_ = now + longest_wait_;
  }
  if (now >= next_sweep_) {
    next_sweep_ = now + std::min<Duration>(250ms, silence_limit_ / 8);
    sweep(strangers_, now);
    sweep(greeted_, now);
  }
  if (phase_ == Phase::opening) {
    phase_ = Phase::playing;
    for (Guest* guest : roster_.entrants()) {
      if (guest->ready) activity_->on_ready(*guest, now);
    }
  }
  if (phase_ == Phase::playing) activity_->on_time(now);
  advance_phase(now);
}

void Lobby::on_stop_request(Time now) {
  phase_ = Phase::over;
  for (Visits* visits : {&strangers_, &greeted_}) {
    while (!visits->empty())
      send_away(visits->front(), shutting_down("the server is stopping"), now);
  }
}

Time Lobby::next_wake() const {
  if (phase_ == Phase::opening) return Time{};
  return phase_ == Phase::playing ? std::min(next_sweep_, activity_->next_wake()) : next_sweep_;
}

std::vector<const Guest*> Lobby::connected() const {
  std::vector<const Guest*> guests;
  for (const Visit& visit : greeted_) guests.push_back(visit.guest());
  return guests;
}

void Lobby::handle(Visit& visit, std::string_view frame, Time now) {
  const v1::BotMessage& message = parser_.parse(frame);
  if (message.has_hello()) return greet(visit, message.hello(), now);
  Guest* const guest = visit.guest();
  if (guest == nullptr && message.body_case() != Kind::BODY_NOT_SET) {
    throw proto::ProtocolError{"its first message is not Hello"};
  }
  if (message.has_reply() || message.has_cipher_answer()) {
    const bool counts =
        phase_ == Phase::playing &&
        (message.has_reply() ? activity_->on_reply(*guest, message.reply(), now)
                             : activity_->on_answer(*guest, message.cipher_answer(), now));
    if (counts) return visit.note_answer(now);
    ++counts_.stale_replies;
  }
  visit.channel().count_unasked(1 + frame.size() / 1024);
  switch (message.body_case()) {
    case Kind::kReady: return mark_ready(*guest, now);
    case Kind::kDictionaryRequest:
      return visit.hand_out(handout_, message.dictionary_request(), now);
    case Kind::kPing:
      return visit.channel().send(proto::pong_to<v1::ServerMessage>(message.ping()));
    case Kind::kPong: return visit.note_pong(message.pong(), now);
    case Kind::kLeave: guest->leaving = true; return;
    default: return;
  }
}

void Lobby::greet(Visit& visit, const v1::Hello& hello, Time now) {
  if (visit.guest() != nullptr) throw proto::ProtocolError{"it sent Hello twice"};
  auto login = roster_.log_in(hello, handout_.is_private());
  if (login.guest->channel != nullptr) {
    // A Hello that was held up can arrive after a newer one of the same process, which must go on.
    const auto retry = login.same_process ? std::optional{0ms} : std::nullopt;
    ++counts_.disconnects;
    send_away(visit_of(*login.guest), {Refusal::REASON_REPLACED, "this bot logged in again", retry},
              now);
    login = roster_.log_in(hello, handout_.is_private());
  }
  greeted_.splice(greeted_.end(), strangers_, by_link_.at(&visit.channel().link()));
  visit.welcome(*login.guest, hello, silence_limit_);
  visit.channel().send(handout_.tournament_start());
  ++counts_.logins;
}

void Lobby::mark_ready(Guest& guest, Time now) {
  if (guest.ready) return;
  roster_.set_ready(guest, true);
  guest.absence = Reason::disconnected;
  if (phase_ == Phase::gathering) {
    log_.at(now).info("{} is ready ({} of {})", guest.name, roster_.ready_count(),
                      roster_.places());
  } else if (phase_ == Phase::playing) {
    log_.at(now).info("{} is back", guest.name);
    activity_->on_ready(guest, now);
  }
}

void Lobby::sweep(Visits& visits, Time now) {
  for (auto next = visits.begin(); next != visits.end();) {
    Visit& visit = *next++;
    attend(visit, now, [&] {
      visit.check(now, silence_limit_);
      let_go_if_done(visit.guest());
    });
  }
}

void Lobby::advance_phase(Time now) {
  if (phase_ == Phase::gathering) {
    const std::size_t seats = handout_.tournament_start().tournament_start().rules().players();
    if (roster_.is_full() || (now >= phase_deadline_ && roster_.can_seat(seats))) begin(now);
  }
  if (phase_ == Phase::playing && activity_->finished()) {
    phase_ = Phase::parting;
    phase_deadline_ = now + parting_time;
    for (const Guest* guest : roster_.entrants()) {
      if (!guest->leaving) owed_farewell_.insert(guest);
    }
  }
  if (phase_ == Phase::parting) {
    while (!greeted_.empty()) say_farewell(greeted_.front(), now);
    if (owed_farewell_.empty() || now >= phase_deadline_) on_stop_request(now);
  }
}

/// Beginning may take a while, so the first clocks start with the next event.
void Lobby::begin(Time now) {
  for (const Guest* other : roster_.close_entry()) {
    send_away(visit_of(*other), {Refusal::REASON_FULL, "others were ready sooner", 5s}, now);
  }
  activity_ = &begin_(roster_.entrants());
  phase_ = Phase::opening;
}

void Lobby::say_farewell(Visit& visit, Time now) {
  owed_farewell_.erase(visit.guest());
  v1::ServerMessage message;
  message.mutable_tournament_end();
  visit.channel().send(message);
  send_away(visit, shutting_down("the tournament is over"), now);
}

void Lobby::send_away(Visit& visit, const Refused& refusal, Time now) {
  proto::Link& link = visit.channel().link();
  visit.channel().send(refusal.message());
  forget(visit, now);
  link.close();
}

void Lobby::forget(Visit& visit, Time now) {
  Guest* const guest = visit.guest();
  const auto entry = by_link_.find(&visit.channel().link());
  (guest == nullptr ? strangers_ : greeted_).erase(entry->second);
  by_link_.erase(entry);
  if (guest == nullptr) return;

  const bool was_ready = guest->ready;
  guest->channel = nullptr;
  roster_.set_ready(*guest, false);
  if (was_ready && phase_ == Phase::playing) activity_->on_absent(*guest, now);
  roster_.log_out(*guest);
}

}  // namespace ghost::sim
