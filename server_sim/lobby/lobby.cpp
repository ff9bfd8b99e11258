#include "server_sim/lobby/lobby.hpp"

#include "common/net/crypto.hpp"
#include "common/text/shown_text.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;
using Kind = v1::BotMessage;
using v1::Refusal;

void release_if_done(const Client* client) {
  if (client != nullptr && client->leaving && !client->has_work()) {
    throw Refused{Refusal::REASON_LEFT, "it asked to leave"};
  }
}

}  // namespace

Lobby::Lobby(LobbySettings settings, std::size_t expected_clients, Organizer& organizer,
             const cli::Log& log)
    : settings_{std::move(settings)},
      max_connections_{expected_clients + spare_connections},
      organizer_{&organizer},
      log_{log, "comings and goings"} {}

/// Runs `action`. A refusal or protocol error that it throws closes only this session.
void Lobby::run_guarded(ClientSession& session, Time now, const auto& action) {
  const auto refuse = [&](const Refused& refusal) {
    const cli::Log& log = log_.at(now);
    if (refusal.reason() == Refusal::REASON_LEFT) {
      log.info("{} has left", session.who());
      organizer_->on_leave(*session.client());
    } else {
      log.warning("sent {} away: {}", session.who(), refusal.what());
    }
    close(session, refusal, now);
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
  if (by_link_.size() <= max_connections_) return;
  // Close the connection that has waited longest for Hello, so idle sockets cannot block entrants.
  run_guarded(awaiting_hello_.front(), now, [this] {
    throw Refused{Refusal::REASON_FULL,
                  fmt::format("the server is at its limit of {} connections", max_connections_),
                  1s};
  });
}

void Lobby::on_bytes(net::Link& link, std::string_view bytes, Time now) {
  ClientSession& session = *by_link_.at(&link);
  run_guarded(session, now, [&] {
    session.channel().feed(bytes, now);
    while (const auto frame = session.channel().next_frame()) handle(session, *frame, now);
    session.channel().check_backlog();
    release_if_done(session.client());
  });
  organizer_->on_idle(now);
  if (organizer_->finished()) on_stop_request(now);
}

void Lobby::on_close(net::Link& link, const net::Disconnection& cause, Time now) {
  ClientSession& session = *by_link_.at(&link);
  if (session.client() != nullptr) {
    ++counts_.disconnects;
    log_.at(now).warning("lost {}: {}", session.who(), cause.why);
  } else if (cause.untrusted) {
    ++counts_.refused;
    log_.at(now).warning("sent {} away: {}; give it an invitation from 'ghost-sim invite'",
                         session.who(), cause.why);
  }
  forget(session, now);
  organizer_->on_idle(now);
  if (organizer_->finished()) on_stop_request(now);
}

void Lobby::on_time(Time now) {
  if (now >= next_check_) {
    next_check_ = now + std::min<Duration>(250ms, settings_.silence_limit / 8);
    check_sessions(awaiting_hello_, now);
    check_sessions(logged_in_, now);
  }
  organizer_->on_time(now);
  if (organizer_->finished()) on_stop_request(now);
}

void Lobby::on_stop_request(Time now) {
  finished_ = true;
  const Refused stopping{Refusal::REASON_SHUTTING_DOWN, "the server is stopping", 500ms};
  for (Sessions* sessions : {&awaiting_hello_, &logged_in_}) {
    while (!sessions->empty()) close(sessions->front(), stopping, now);
  }
}

std::vector<Client*> Lobby::connected() const {
  std::vector<Client*> clients;
  for (const ClientSession& session : logged_in_) clients.push_back(session.client());
  return clients;
}

Client& Lobby::client_named(const std::string& name) {
  const auto [entry, is_new] = clients_.try_emplace(name, Client{.name = name});
  if (is_new) visible_names_.insert(visible_form(name));
  return entry->second;
}

Client& Lobby::keep(const std::string& name) {
  Client& client = client_named(name);
  client.is_kept = true;
  return client;
}

void Lobby::invite_only(const std::vector<Login>& logins, Time now) {
  for (const std::string& name : settings_.authenticator.invite_only(logins)) {
    const auto client = clients_.find(name);
    if (client == clients_.end() || client->second.channel == nullptr) continue;
    send_away(client->second, {Refusal::REASON_BAD_TOKEN, "the host has withdrawn this token"},
              now);
  }
}

void Lobby::end_tournament_for(const Client& client, Time now) {
  v1::ServerMessage end;
  end.mutable_tournament_end();
  client.channel->send(end);
  send_away(client, {Refusal::REASON_SHUTTING_DOWN, "the tournament is over", 500ms}, now);
}

void Lobby::handle(ClientSession& session, std::string_view frame, Time now) {
  const v1::BotMessage& message = parser_.parse(frame);
  if (message.has_hello()) return log_in(session, message.hello(), now);
  Client* const client = session.client();
  if (client == nullptr && message.body_case() != Kind::BODY_NOT_SET) {
    throw proto::ProtocolError{"its first message is not Hello"};
  }
  if (message.has_reply() || message.has_cipher_answer()) {
    const bool counts = message.has_reply()
                            ? organizer_->on_reply(*client, message.reply(), now)
                            : organizer_->on_answer(*client, message.cipher_answer(), now);
    if (counts) return session.note_answer(now);
    ++counts_.stale_replies;
  }
  session.channel().count_unasked(1 + frame.size() / 1024);
  switch (message.body_case()) {
    case Kind::kReady:
      client->absence = Reason::disconnected;
      if (!std::exchange(client->ready, true)) organizer_->on_ready(*client, now);
      return;
    case Kind::kDictionaryRequest: return session.provide(message.dictionary_request(), now);
    case Kind::kPing:
      return session.channel().send(proto::pong_to<v1::ServerMessage>(message.ping()));
    case Kind::kPong: return session.note_pong(message.pong(), now);
    case Kind::kMatchRequest:
      if (client->matches_in_hand > 0) return;
      client->wanted_opponent = message.match_request().opponent().substr(0, proto::max_name_bytes);
      return organizer_->on_match_request(*client);
    case Kind::kStrayLine:
      if (!settings_.on_stray_line || std::exchange(client->has_sent_stray_line, true)) return;
      return settings_.on_stray_line(*client, shown_text(message.stray_line().text(), 300));
    case Kind::kLeave: client->leaving = true; return;
    default: return;
  }
}

void Lobby::log_in(ClientSession& session, v1::Hello hello, Time now) try {
  if (session.client() != nullptr) throw proto::ProtocolError{"it sent Hello twice"};
  hello.set_name(settings_.authenticator.admit(hello));
  const DictionaryProvider& provider = organizer_->admit(hello);
  if (const auto known = clients_.find(hello.name()); known != clients_.end()) {
    if (known->second.channel != nullptr) replace_connection(known->second, hello, now);
  } else if (visible_names_.contains(visible_form(hello.name()))) {
    throw Refused{
        Refusal::REASON_NAME_TAKEN,
        fmt::format("another bot's name looks like {}; choose another name", quote(hello.name()))};
  }
  Client& client = client_named(hello.name());
  client.latest_key = hello.resume_key();
  if (client.first_key.empty()) client.first_key = hello.resume_key();
  logged_in_.splice(logged_in_.end(), awaiting_hello_, by_link_.at(&session.channel().link()));
  session.welcome(client, hello, provider, settings_.silence_limit);
  ++counts_.logins;
} catch (const Refused& refusal) {
  settings_.authenticator.note_refusal(hello, refusal.what());
  throw;
}

/// Without tokens, only a resume key shows that the new login comes from the same bot.
void Lobby::replace_connection(const Client& client, const v1::Hello& hello, Time now) {
  const auto matches = [&](const std::string& key) {
    return !key.empty() && net::same_secret(key, hello.resume_key());
  };
  const bool is_same_process = matches(client.latest_key);
  if (!authenticator().needs_token(client.name) && !is_same_process && !matches(client.first_key)) {
    // If the old connection is dead, the silence limit will soon close it.
    throw Refused{
        Refusal::REASON_NAME_TAKEN,
        fmt::format("a bot called {} is connected; choose another name", quote(client.name)), 2s};
  }
  // A delayed Hello can arrive after a newer one from the same process, so that process may retry.
  const auto retry = is_same_process ? std::optional{0ms} : std::nullopt;
  ++counts_.disconnects;
  send_away(client, {Refusal::REASON_REPLACED, "this bot logged in again", retry}, now);
}

void Lobby::check_sessions(Sessions& sessions, Time now) {
  for (auto next = sessions.begin(); next != sessions.end();) {
    ClientSession& session = *next++;
    run_guarded(session, now, [&] {
      session.check(now, settings_.silence_limit, settings_.ready_time);
      release_if_done(session.client());
    });
  }
}

void Lobby::close(ClientSession& session, const Refused& refusal, Time now) {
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

  client->channel = nullptr;
  if (std::exchange(client->ready, false) && !finished_) organizer_->on_absent(*client, now);
  forget_unless_needed(*client);
}

void Lobby::forget_unless_needed(const Client& client) {
  if (client.is_kept || client.channel != nullptr) return;
  visible_names_.erase(visible_names_.find(visible_form(client.name)));
  clients_.erase(clients_.find(client.name));
}

}  // namespace ghost::sim
