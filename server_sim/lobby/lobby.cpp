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

void release_if_done(const Client* client) {
  if (client != nullptr && client->leaving && client->matches_in_hand + client->jobs_in_hand == 0) {
    throw Refused{Refusal::REASON_LEFT, "it asked to leave"};
  }
}

}  // namespace

Lobby::Lobby(LobbySettings settings, DictionaryProvider provider, Begin begin, const cli::Log& log)
    : silence_limit_{settings.silence_limit},
      longest_wait_{settings.longest_wait},
      roster_{std::move(settings.entry), std::move(settings.authenticator)},
      provider_{std::move(provider)},
      begin_{std::move(begin)},
      log_{log} {}

/// Whatever `action` finds wrong with a visit ends that visit, and nothing else.
void Lobby::guard(ClientSession& session, Time now, const auto& action) {
  const auto refuse = [&](const Refused& refusal) {
    const cli::Log& log = log_.at(now);
    if (refusal.reason() == Refusal::REASON_LEFT) {
      log.info("{} has left", session.who());
    } else {
      log.warning("sent {} away: {}", session.who(), refusal.what());
    }
    dismiss(session, refusal, now);
  };
  try {
    action();
  } catch (const Refused& refusal) {
    if (session.client() == nullptr) ++counts_.refused;
    refuse(refusal);
  } catch (const proto::LimitError& error) {
    ++counts_.over_limit;
    refuse({Refusal::REASON_LIMIT, error.what(), 1s});
  } catch (const proto::ProtocolError& error) {
    ++counts_.broken_frames;
    if (session.client() != nullptr) session.client()->absence = Reason::broken_frame;
    refuse({Refusal::REASON_BROKEN_FRAME, error.what(), 0s});
  }
}

void Lobby::on_accept(net::Link& link, Time now) {
  by_link_.emplace(&link, awaiting_hello_.emplace(awaiting_hello_.end(), link, now));
  const std::size_t limit = roster_.places() + spare_connections;
  if (by_link_.size() <= limit) return;
  // The one that has had longest to say hello goes, so idle sockets cannot keep an entrant out.
  guard(awaiting_hello_.front(), now, [limit] {
    throw Refused{Refusal::REASON_FULL,
                  fmt::format("the server is at its limit of {} connections", limit), 1s};
  });
}

void Lobby::on_bytes(net::Link& link, std::string_view bytes, Time now) {
  ClientSession& session = *by_link_.at(&link);
  guard(session, now, [&] {
    session.channel().feed(bytes, now);
    while (const auto frame = session.channel().next_frame()) handle(session, *frame, now);
    session.channel().check_backlog();
    release_if_done(session.client());
  });
  if (phase_ == Phase::playing) activity_->on_idle(now);
  advance_phase(now);
}

void Lobby::on_close(net::Link& link, const net::Disconnection& cause, Time now) {
  ClientSession& session = *by_link_.at(&link);
  if (session.client() != nullptr) {
    ++counts_.disconnects;
    log_.at(now).warning("lost {}: {}", session.who(), cause.why);
  }
  forget(session, now);
  advance_phase(now);
}

void Lobby::on_time(Time now) {
  if (next_sweep_ == Time::min() && phase_ == Phase::gathering && longest_wait_ > 0s) {
    phase_deadline_ = now + longest_wait_;
  }
  if (now >= next_sweep_) {
    next_sweep_ = now + std::min<Duration>(250ms, silence_limit_ / 8);
    sweep(awaiting_hello_, now);
    sweep(logged_in_, now);
  }
  if (phase_ == Phase::opening) {
    phase_ = Phase::playing;
    for (Client* client : roster_.entrants()) {
      if (client->ready) activity_->on_ready(*client, now);
    }
  }
  if (phase_ == Phase::playing) activity_->on_time(now);
  advance_phase(now);
}

void Lobby::on_stop_request(Time now) {
  phase_ = Phase::over;
  for (Sessions* sessions : {&awaiting_hello_, &logged_in_}) {
    while (!sessions->empty())
      dismiss(sessions->front(), shutting_down("the server is stopping"), now);
  }
}

Time Lobby::next_wake() const {
  if (phase_ == Phase::opening) return Time{};
  return phase_ == Phase::playing ? std::min(next_sweep_, activity_->next_wake()) : next_sweep_;
}

std::vector<const Client*> Lobby::connected() const {
  std::vector<const Client*> clients;
  for (const ClientSession& session : logged_in_) clients.push_back(session.client());
  return clients;
}

void Lobby::handle(ClientSession& session, std::string_view frame, Time now) {
  const v1::BotMessage& message = parser_.parse(frame);
  if (message.has_hello()) return log_in(session, message.hello(), now);
  Client* const client = session.client();
  if (client == nullptr && message.body_case() != Kind::BODY_NOT_SET) {
    throw proto::ProtocolError{"its first message is not Hello"};
  }
  if (message.has_reply() || message.has_cipher_answer()) {
    const bool counts =
        phase_ == Phase::playing &&
        (message.has_reply() ? activity_->on_reply(*client, message.reply(), now)
                             : activity_->on_answer(*client, message.cipher_answer(), now));
    if (counts) return session.note_answer(now);
    ++counts_.stale_replies;
  }
  session.channel().count_unasked(1 + frame.size() / 1024);
  switch (message.body_case()) {
    case Kind::kReady: return mark_ready(*client, now);
    case Kind::kDictionaryRequest:
      return session.provide(provider_, message.dictionary_request(), now);
    case Kind::kPing:
      return session.channel().send(proto::pong_to<v1::ServerMessage>(message.ping()));
    case Kind::kPong: return session.note_pong(message.pong(), now);
    case Kind::kLeave: client->leaving = true; return;
    default: return;
  }
}

void Lobby::log_in(ClientSession& session, const v1::Hello& hello, Time now) {
  if (session.client() != nullptr) throw proto::ProtocolError{"it sent Hello twice"};
  auto login = roster_.log_in(hello, provider_.is_private());
  if (login.client->channel != nullptr) {
    // A Hello that was held up can arrive after a newer one of the same process, which must go on.
    const auto retry = login.same_process ? std::optional{0ms} : std::nullopt;
    ++counts_.disconnects;
    dismiss(session_of(*login.client),
            {Refusal::REASON_REPLACED, "this bot logged in again", retry}, now);
    login = roster_.log_in(hello, provider_.is_private());
  }
  logged_in_.splice(logged_in_.end(), awaiting_hello_, by_link_.at(&session.channel().link()));
  session.welcome(*login.client, hello, silence_limit_);
  session.channel().send(provider_.tournament_start());
  ++counts_.logins;
}

void Lobby::mark_ready(Client& client, Time now) {
  if (client.ready) return;
  roster_.set_ready(client, true);
  client.absence = Reason::disconnected;
  if (phase_ == Phase::gathering) {
    log_.at(now).info("{} is ready ({} of {})", client.name, roster_.ready_count(),
                      roster_.places());
  } else if (phase_ == Phase::playing) {
    log_.at(now).info("{} is back", client.name);
    activity_->on_ready(client, now);
  }
}

void Lobby::sweep(Sessions& sessions, Time now) {
  for (auto next = sessions.begin(); next != sessions.end();) {
    ClientSession& session = *next++;
    guard(session, now, [&] {
      session.check(now, silence_limit_);
      release_if_done(session.client());
    });
  }
}

void Lobby::advance_phase(Time now) {
  if (phase_ == Phase::gathering) {
    const std::size_t seats = provider_.tournament_start().tournament_start().rules().players();
    if (roster_.is_full() || (now >= phase_deadline_ && roster_.can_seat(seats))) begin(now);
  }
  if (phase_ == Phase::playing && activity_->finished()) {
    phase_ = Phase::parting;
    phase_deadline_ = now + parting_time;
    for (const Client* client : roster_.entrants()) {
      if (!client->leaving) owed_farewell_.insert(client);
    }
  }
  if (phase_ == Phase::parting) {
    while (!logged_in_.empty()) say_farewell(logged_in_.front(), now);
    if (owed_farewell_.empty() || now >= phase_deadline_) on_stop_request(now);
  }
}

/// Beginning may take a while, so the first clocks start with the next event.
void Lobby::begin(Time now) {
  for (const Client* other : roster_.close_entry()) {
    dismiss(session_of(*other), {Refusal::REASON_FULL, "others were ready sooner", 5s}, now);
  }
  activity_ = &begin_(roster_.entrants());
  phase_ = Phase::opening;
}

void Lobby::say_farewell(ClientSession& session, Time now) {
  owed_farewell_.erase(session.client());
  v1::ServerMessage message;
  message.mutable_tournament_end();
  session.channel().send(message);
  dismiss(session, shutting_down("the tournament is over"), now);
}

void Lobby::dismiss(ClientSession& session, const Refused& refusal, Time now) {
  net::Link& link = session.channel().link();
  session.channel().send(refusal.message());
  forget(session, now);
  link.close();
}

void Lobby::forget(ClientSession& session, Time now) {
  Client* const client = session.client();
  const auto entry = by_link_.find(&session.channel().link());
  (client == nullptr ? awaiting_hello_ : logged_in_).erase(entry->second);
  by_link_.erase(entry);
  if (client == nullptr) return;

  const bool was_ready = client->ready;
  client->channel = nullptr;
  roster_.set_ready(*client, false);
  if (was_ready && phase_ == Phase::playing) activity_->on_absent(*client, now);
  roster_.log_out(*client);
}

}  // namespace ghost::sim
