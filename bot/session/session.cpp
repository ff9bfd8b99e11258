#include "bot/session/session.hpp"

#include <fmt/format.h>

#include "cli/duration.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;
using Kind = v1::ServerMessage;

/// A login that lasts this long worked, even if nothing was played.
constexpr Duration proven_after = 10s;
/// How long a leaving bot with no match in hand waits for one that may be on its way.
constexpr Duration parting_wait = 3s;
constexpr Duration longest_retry_after = 5min;

}  // namespace

Session::Session(SessionSettings settings, Strategy& strategy, proto::Host& host,
                 const cli::Log& log)
    : settings_{std::move(settings)},
      uplink_{host, log},
      preparation_{uplink_, strategy, settings_.vocabulary,
                   [this](Time now) { retry("its dictionary does not match its hash", now); }},
      matches_{uplink_, strategy, settings_.delay, settings_.seed},
      ciphers_{uplink_},
      backoff_{settings_.seed} {}

void Session::on_bytes(proto::Link& /*link*/, std::string_view bytes, Time now) {
  auto& channel = uplink_.channel;
  try {
    if (channel) channel->feed(bytes, now);
    while (const auto frame = channel ? channel->next_frame() : std::nullopt) {
      handle(parser_.parse(*frame), now);
    }
    if (channel) channel->check_backlog();
  } catch (const proto::ProtocolError& error) {
    retry(error.what(), now);
  }
  preparation_.advance();
  watch_leaving(now);
}

void Session::on_close(proto::Link& /*link*/, const proto::Loss& loss, Time now) {
  uplink_.channel.reset();
  // A certificate that once verified may only have lapsed, and is worth waiting for.
  if (loss.untrusted && counts().logins == 0) {
    return finish(fmt::format("{}: {}; see --tls-ca", server_, loss.why));
  }
  retry(loss.why, now);
}

void Session::on_time(Time now) {
  if (now >= stop_waiting_at_) return finish();
  if (now >= next_dial_) dial(now);
  if (uplink_.channel && now - uplink_.channel->last_heard() >= settings_.silence_limit) {
    retry("it has been silent for " + cli::format_duration(settings_.silence_limit), now);
  }
  if (now >= next_ping_) ping(now);
  matches_.on_time(now);
  ciphers_.on_time(now);
}

void Session::on_stop_request(Time now) {
  const bool may_have_matches = preparation_.is_ready() || last_in_play_ > now - parting_wait;
  if (std::exchange(leaving_, true) || !may_have_matches) return finish();
  uplink_.log.info("leaving after the {} matches in hand; signal again to stop now",
                   matches_.size());
  v1::BotMessage message;
  message.mutable_leave();
  uplink_.send(message);
  watch_leaving(now);
}

Time Session::next_wake() const {
  const auto& channel = uplink_.channel;
  return std::min({next_dial_, next_ping_, stop_waiting_at_, matches_.next_wake(),
                   ciphers_.next_wake(),
                   channel ? channel->last_heard() + settings_.silence_limit : proto::never});
}

void Session::dial(Time now) {
  next_dial_ = proto::never;
  server_ = uplink_.channel.emplace(uplink_.host.dial(), proto::max_frame_bytes, now).link().peer();
  v1::BotMessage message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_version(proto::protocol_version);
  hello.add_features(v1::FEATURE_PRIVATE_DICTIONARY);
  hello.add_features(v1::FEATURE_CIPHER_PAIRS);
  hello.add_features(v1::FEATURE_CIPHER_ANY);
  hello.set_name(settings_.name);
  hello.set_token(settings_.token);
  hello.set_resume_key(settings_.resume_key);
  hello.set_max_matches(settings_.max_matches);
  hello.set_leaving(leaving_);
  uplink_.send(message);
}

void Session::handle(const v1::ServerMessage& message, Time now) {
  switch (message.body_case()) {
    case Kind::kRequest:
    case Kind::kRoundEnd:
    case Kind::kMatchStart:
    case Kind::kMatchEnd:
    case Kind::kCipherJob: return handle_play(message, now);
    case Kind::kDictionaryChunk: return preparation_.receive(message.dictionary_chunk());
    case Kind::kRefusal: return accept_refusal(message.refusal(), now);
    case Kind::kWelcome: return log_in(message.welcome(), now);
    default: break;
  }
  if (uplink_.channel) uplink_.channel->count_unasked(1 + message.ByteSizeLong() / 1024);
  if (message.has_ping()) {
    uplink_.send(proto::pong_to<v1::BotMessage>(message.ping()));
  } else if (message.has_pong()) {
    // Our pings carry the time at which they were sent.
    const std::uint64_t round_trip = now.time_since_epoch().count() - message.pong().number();
    if (std::cmp_less(round_trip, settings_.silence_limit.count())) {
      uplink_.lag.observe(Duration{round_trip}, now);
    }
  } else if (message.has_tournament_start()) {
    if (!logged_in_at_) throw proto::ProtocolError{"a tournament started before Welcome"};
    drop_play();
    preparation_.start(message.tournament_start());
  } else if (message.has_tournament_end()) {
    end_tournament();
  }
}

void Session::handle_play(const v1::ServerMessage& message, Time now) {
  if (!preparation_.is_ready()) throw proto::ProtocolError{"play began before we were ready"};
  if (message.has_request()) return matches_.answer(message.request(), now);
  if (message.has_match_start()) return matches_.start(message.match_start(), preparation_.venue());
  if (message.has_match_end()) return matches_.end(message.match_end());
  if (message.has_round_end()) {
    const std::uint64_t rounds_before = counts().rounds;
    matches_.hear(message.round_end());
    if (counts().rounds > rounds_before) backoff_.reset();
    return;
  }
  const v1::CipherJob& job = message.cipher_job();
  ciphers_.take(job, preparation_.words(job.dictionary_sha256()), now);
}

void Session::log_in(const v1::Welcome& welcome, Time now) {
  if (logged_in_at_) throw proto::ProtocolError{"it sent Welcome twice"};
  if (welcome.version() != proto::protocol_version) {
    return finish(fmt::format("{} speaks version {} of the protocol, and this bot version {}",
                              server_, welcome.version(), proto::protocol_version));
  }
  logged_in_at_ = now;
  ++uplink_.counts.logins;
  uplink_.log.info("connected to {} as {}", server_, settings_.name);
  ping(now);
}

void Session::accept_refusal(const v1::Refusal& refusal, Time now) {
  const bool is_goodbye = refusal.reason() == v1::Refusal::REASON_LEFT ||
                          refusal.reason() == v1::Refusal::REASON_SHUTTING_DOWN;
  if (leaving_ && is_goodbye) return finish();
  constexpr std::size_t longest_message = 300;
  const std::string why =
      fmt::format("refused ({}): {}", v1::Refusal::Reason_Name(refusal.reason()),
                  refusal.message().substr(0, longest_message));
  if (!refusal.retry()) return finish(fmt::format("{} {}", server_, why));
  retry(why, now, std::min<Duration>(refusal.retry_after_ms() * 1ms, longest_retry_after));
}

void Session::end_tournament() {
  drop_play();
  ++uplink_.counts.tournaments;
  const Counts before = std::exchange(before_tournament_, counts());
  uplink_.log.info("the tournament is over: won {} of {} matches, lost {} of {} rounds",
                   counts().wins - before.wins, counts().matches - before.matches,
                   counts().rounds_lost - before.rounds_lost, counts().rounds - before.rounds);
  if (!settings_.once && !leaving_) return;
  // A slow strategy, such as a person, may have the last verdict still to hear.
  close_link();
  uplink_.host.start(proto::Lane::thinking, {[] {}, [this](Time /*now*/) { finish(); }});
}

void Session::ping(Time now) {
  next_ping_ = now + settings_.silence_limit / 4;
  v1::BotMessage message;
  message.mutable_ping()->set_number(now.time_since_epoch().count());
  uplink_.send(message);
}

void Session::watch_leaving(Time now) {
  if (matches_.size() > 0) {
    last_in_play_ = now;
    stop_waiting_at_ = proto::never;
  } else if (leaving_) {
    stop_waiting_at_ = std::min(stop_waiting_at_, now + parting_wait);
  }
}

void Session::drop_play() {
  matches_.clear();
  ciphers_.cancel();
  preparation_.suspend();
}

void Session::close_link() {
  if (uplink_.channel) uplink_.channel->link().close();
  uplink_.channel.reset();
  logged_in_at_.reset();
  next_ping_ = proto::never;
  drop_play();
}

void Session::retry(std::string_view why, Time now, Duration at_least) {
  if (logged_in_at_ && now - *logged_in_at_ >= proven_after) backoff_.reset();
  if (matches_.size() > 0) last_in_play_ = now;
  close_link();
  const Duration wait = at_least + backoff_.next();
  next_dial_ = now + wait;
  uplink_.log.warning("{}: {}; trying again in {}", server_, why, cli::format_measured(wait));
  watch_leaving(now);
}

void Session::finish(std::optional<std::string> failure) {
  close_link();
  finished_ = true;
  failure_ = std::move(failure);
}

}  // namespace ghost::bot
