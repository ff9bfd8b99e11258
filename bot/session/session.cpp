#include "bot/session/session.hpp"

#include "bot/session/standings_text.hpp"
#include "common/process/child_process.hpp"
#include "common/text/duration.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;
using Kind = v1::ServerMessage;

/// A login that lasts this long resets the backoff, even if nothing was played.
constexpr Duration stable_login_time = 10s;
/// How long a leaving bot with no live match waits, in case the server has just started one.
constexpr Duration leave_grace = 3s;
constexpr Duration longest_retry_after = 5min;

}  // namespace

Session::Session(SessionSettings settings, Strategy& strategy, net::Host& host, const cli::Log& log)
    : settings_{std::move(settings)},
      strategy_{&strategy},
      context_{host, log},
      replies_{context_},
      line_bot_{settings_.line_program
                    ? std::make_unique<LineBot>(*settings_.line_program, replies_)
                    : nullptr},
      loader_{context_, strategy, line_bot_.get(), settings_.word_sources,
              [this](std::string_view why, Time now) { retry(why, now); }},
      matches_{context_, replies_, strategy, line_bot_.get(), settings_.delay, settings_.seed},
      ciphers_{context_},
      backoff_{settings_.seed} {}

void Session::on_bytes(net::Link& link, std::string_view bytes, Time now) {
  if (line_bot_ && line_bot_->owns(link)) {
    line_bot_->on_bytes(bytes, now);
    return loader_.advance();
  }
  auto& channel = context_.channel;
  try {
    if (channel) channel->feed(bytes, now);
    while (const auto frame = channel ? channel->next_frame() : std::nullopt) {
      handle(parser_.parse(*frame), now);
    }
    if (channel) channel->check_backlog();
  } catch (const proto::ProtocolError& error) {
    retry(error.what(), now);
  }
  loader_.advance();
  update_leave_deadline(now);
}

void Session::on_close(net::Link& link, const net::Disconnection& cause, Time now) {
  if (line_bot_ && line_bot_->owns(link)) return on_line_bot_failure(cause.exit_status, now);
  context_.channel.reset();
  // A certificate that verified earlier may only have expired, so in that case the bot retries.
  if (cause.untrusted && counts().logins == 0) {
    return finish(fmt::format("{}: {}; see --tls-ca", server_, cause.why));
  }
  retry(cause.why, now);
}

void Session::on_time(Time now) {
  if (now >= stop_waiting_at_) return finish();
  if (now >= next_dial_) dial(now);
  if (context_.channel && now - context_.channel->last_heard() >= settings_.silence_limit) {
    retry("it has been silent for " + format_duration(settings_.silence_limit), now);
  }
  if (now >= next_ping_) ping(now);
  replies_.on_time(now);
  ciphers_.on_time(now);
  if (line_bot_ && now >= line_bot_->hangs_at()) {
    line_bot_->stop();
    on_line_bot_failure(process::status_stopped_answering, now);
  }
}

void Session::on_stop_request(Time now) {
  const bool may_have_matches = loader_.is_ready() || last_in_play_ > now - leave_grace;
  if (std::exchange(leaving_, true) || !may_have_matches) return finish();
  context_.log.info("leaving after the {} matches in hand; signal again to stop now",
                    matches_.size());
  v1::BotMessage message;
  message.mutable_leave();
  context_.send(message);
  update_leave_deadline(now);
}

Time Session::next_wake() const {
  const auto& channel = context_.channel;
  return std::min({next_dial_, next_ping_, stop_waiting_at_, replies_.next_wake(),
                   line_bot_ ? line_bot_->hangs_at() : net::never, ciphers_.next_wake(),
                   channel ? channel->last_heard() + settings_.silence_limit : net::never});
}

void Session::dial(Time now) {
  next_dial_ = net::never;
  server_ =
      context_.channel.emplace(context_.host.dial(), proto::max_frame_bytes, now).link().peer();
  v1::BotMessage message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_version(proto::protocol_version);
  hello.add_features(v1::FEATURE_PRIVATE_DICTIONARY);
  hello.add_features(v1::FEATURE_ALPHABET);
  hello.add_features(v1::FEATURE_STANDINGS);
  for (const Variant& variant : variants) {
    const std::optional<v1::Feature> feature = proto::feature_for(variant);
    if (feature && strategy_->plays(variant)) hello.add_features(*feature);
  }
  if (!line_bot_) {
    hello.add_features(v1::FEATURE_CIPHER_PAIRS);
    hello.add_features(v1::FEATURE_CIPHER_ANY);
    if (!strategy_->is_slow()) hello.add_features(v1::FEATURE_CONCURRENT_REQUESTS);
  }
  hello.set_name(settings_.name);
  hello.set_bot_version(settings_.version);
  hello.set_token(settings_.token);
  hello.set_resume_key(settings_.resume_key);
  hello.set_max_matches(settings_.max_matches);
  hello.set_leaving(leaving_);
  context_.send(message);
}

void Session::handle(const v1::ServerMessage& message, Time now) {
  switch (message.body_case()) {
    case Kind::kRequest:
      return line_bot_is_down_ ? leave_to_restart(now) : handle_play(message, now);
    case Kind::kRoundEnd:
    case Kind::kMatchStart:
    case Kind::kMatchEnd:
    case Kind::kCipherJob: return handle_play(message, now);
    case Kind::kDictionaryChunk: return loader_.receive(message.dictionary_chunk());
    case Kind::kRefusal: return handle_refusal(message.refusal(), now);
    case Kind::kWelcome: return log_in(message.welcome(), now);
    default: break;
  }
  if (context_.channel) context_.channel->count_unasked(1 + message.ByteSizeLong() / 1024);
  if (message.has_ping()) {
    context_.send(proto::pong_to<v1::BotMessage>(message.ping()));
  } else if (message.has_pong()) {
    // Our pings carry the time at which they were sent.
    const std::uint64_t round_trip = now.time_since_epoch().count() - message.pong().number();
    if (std::cmp_less(round_trip, settings_.silence_limit.count())) {
      context_.lag.observe(Duration{round_trip}, now);
    }
  } else if (message.has_tournament_start()) {
    if (!logged_in_at_) throw proto::ProtocolError{"a tournament started before Welcome"};
    cancel_play();
    loader_.start(message.tournament_start());
  } else if (message.has_standings()) {
    note_standings(message.standings());
  } else if (message.has_tournament_end()) {
    end_tournament();
  }
}

void Session::handle_play(const v1::ServerMessage& message, Time now) {
  if (!loader_.is_ready()) throw proto::ProtocolError{"play began before we were ready"};
  if (message.has_request()) return matches_.answer(message.request(), now);
  if (message.has_match_start()) return matches_.start(message.match_start(), loader_.game());
  if (message.has_match_end()) return matches_.end(message.match_end());
  if (message.has_round_end()) {
    const std::uint64_t rounds_before = counts().rounds;
    matches_.on_verdict(message.round_end());
    if (counts().rounds > rounds_before) backoff_.reset();
    return;
  }
  const v1::CipherJob& job = message.cipher_job();
  ciphers_.take(job, loader_.words(job.dictionary_sha256()), now);
}

void Session::log_in(const v1::Welcome& welcome, Time now) {
  if (logged_in_at_) throw proto::ProtocolError{"it sent Welcome twice"};
  if (welcome.version() != proto::protocol_version) {
    return finish(fmt::format("{} speaks version {} of the protocol, and this bot version {}",
                              server_, welcome.version(), proto::protocol_version));
  }
  logged_in_at_ = now;
  ++context_.counts.logins;
  context_.log.info("connected to {} as {}", server_, settings_.name);
  ping(now);
}

void Session::handle_refusal(const v1::Refusal& refusal, Time now) {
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

void Session::note_standings(const v1::Standings& message) {
  standings_ = proto::read_standings(message);
  context_.log.info("{} is {}", settings_.name, standings_text(*standings_));
}

void Session::end_tournament() {
  cancel_play();
  if (line_bot_) line_bot_->stop();
  ++context_.counts.tournaments;
  const Counts before = std::exchange(before_tournament_, counts());
  context_.log.info("the tournament is over: won {} of {} matches, lost {} of {} rounds",
                    counts().wins - before.wins, counts().matches - before.matches,
                    counts().rounds_lost - before.rounds_lost, counts().rounds - before.rounds);
  if (!settings_.once && !leaving_) return;
  // Finish through the worker's queue: a slow strategy may not have had the last verdict yet.
  close_link();
  context_.host.start(net::Worker::thinking, {[] {}, [this](Time /*now*/) { finish(); }});
}

void Session::ping(Time now) {
  next_ping_ = now + settings_.silence_limit / 4;
  v1::BotMessage message;
  message.mutable_ping()->set_number(now.time_since_epoch().count());
  context_.send(message);
}

void Session::update_leave_deadline(Time now) {
  if (matches_.size() > 0) {
    last_in_play_ = now;
    stop_waiting_at_ = net::never;
  } else if (leaving_) {
    stop_waiting_at_ = std::min(stop_waiting_at_, now + leave_grace);
  }
}

/// The bot leaves the server until the program is ready again, so that its matches wait for it. If
/// the round just lost may have been its last, it stays until it is asked, so as not to miss the
/// end.
void Session::on_line_bot_failure(int status, Time now) {
  const std::string why = process::describe_status(status);
  const bool may_be_done = line_bot_->has_only_open_request();
  if (line_bot_->on_failure(why)) {
    context_.log.warning("{} {}", settings_.name, why);
    line_bot_is_down_ = true;
    if (!may_be_done) leave_to_restart(now);
    return;
  }
  line_bot_status_ = status;
  finish(fmt::format("{} {}, and is not started again", settings_.name, why));
}

void Session::leave_to_restart(Time now) {
  retry("leaving while the line bot starts again", now);
}

void Session::cancel_play() {
  line_bot_is_down_ = false;
  if (line_bot_) line_bot_->cancel_requests();
  matches_.clear();
  ciphers_.cancel();
  loader_.suspend();
}

void Session::close_link() {
  if (context_.channel) context_.channel->link().close();
  context_.channel.reset();
  logged_in_at_.reset();
  next_ping_ = net::never;
  cancel_play();
}

void Session::retry(std::string_view why, Time now, Duration at_least) {
  if (logged_in_at_ && now - *logged_in_at_ >= stable_login_time) backoff_.reset();
  if (matches_.size() > 0) last_in_play_ = now;
  close_link();
  const Duration wait = at_least + backoff_.next();
  next_dial_ = now + wait;
  context_.log.warning("{}: {}; trying again in {}", server_, why, format_measured(wait));
  update_leave_deadline(now);
}

void Session::finish(std::optional<std::string> failure) {
  close_link();
  if (line_bot_) line_bot_->stop();
  finished_ = true;
  failure_ = std::move(failure);
}

}  // namespace ghost::bot
