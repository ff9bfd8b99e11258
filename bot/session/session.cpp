#include "bot/session/session.hpp"

#include "common/process/child_process.hpp"
#include "common/text/duration.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {
namespace {

using namespace std::chrono_literals;

/// A login that lasts this long resets the backoff, even if nothing was played.
constexpr Duration stable_login_time = 10s;
/// How long a leaving bot with no live match waits, in case the server has just started one.
constexpr Duration leave_grace = 3s;
/// How long after Ready a server may take to send the bot's unfinished matches again.
constexpr Duration resend_time = 10s;

}  // namespace

Session::Session(SessionSettings settings, Strategy& strategy, net::Host& host, const cli::Log& log)
    : settings_{std::move(settings)},
      strategy_{&strategy},
      context_{.host = host, .log = log, .version = settings_.version},
      replies_{context_},
      player_{settings_.external_player ? settings_.external_player(context_, replies_) : nullptr},
      loader_{context_, strategy, player_.get(), settings_.word_sources,
              [this](std::string_view why, Time now) { retry(why, now); }},
      scores_{context_},
      record_{context_, settings_.record},
      matches_{context_, replies_,      scores_,         record_,
               strategy, player_.get(), settings_.delay, settings_.seed},
      ciphers_{context_},
      backoff_{settings_.seed} {}

/// Runs `action`. A protocol error that it throws costs the link.
void Session::run_guarded(Time now, const auto& action) {
  try {
    action();
  } catch (const proto::ProtocolError& error) {
    retry(error.what(), now);
  }
  loader_.advance();
  update_leave_deadline(now);
}

void Session::on_bytes(net::Link& link, std::string_view bytes, Time now) {
  if (player_ && player_->owns(link)) {
    player_->on_bytes(bytes, now);
    return loader_.advance();
  }
  run_guarded(now, [&, &channel = context_.channel] {
    if (channel) channel->feed(bytes, now);
    while (const auto frame = channel ? channel->next_frame() : std::nullopt) {
      if (const v1::ServerMessage* message = parse(*frame, now)) handle(*message, now);
    }
    if (channel) channel->check_backlog();
  });
}

void Session::on_close(net::Link& link, const net::Disconnection& cause, Time now) {
  if (player_ && player_->owns(link))
    return on_player_failure(player_->on_close(cause.exit_status), now);
  context_.channel.reset();
  // A certificate that verified earlier may only have expired, so in that case the bot retries.
  if (cause.untrusted && counts().logins == 0) {
    return finish(now, fmt::format("{}: {}; ask the host for an invitation, or see --tls-ca",
                                   server_, cause.why));
  }
  retry(cause.why, now);
}

void Session::on_time(Time now) {
  if (now >= stop_waiting_at_) return finish(now);
  if (now >= gives_up_at_) return give_up(now);
  if (can_catch_up()) {
    run_guarded(now, [&] {
      for (const std::string& frame : early_.take()) handle_play(parser_.parse(frame), now);
    });
  }
  if (now >= next_dial_) dial(now);
  if (context_.channel && now - context_.channel->last_heard() >= settings_.silence_limit) {
    retry("it has been silent for " + format_duration(settings_.silence_limit), now);
  }
  if (now >= next_ping_) ping(now);
  replies_.on_time(now);
  ciphers_.on_time(now);
  record_.on_time(now);
  if (const auto failure = player_ ? player_->on_time(now) : std::nullopt)
    on_player_failure(*failure, now);
  if (player_ && !finished_) loader_.advance();  // time alone can make a line bot ready
}

void Session::on_stop_request(Time now) {
  const bool may_have_matches = loader_.is_ready() || last_in_play_ > now - leave_grace;
  if (std::exchange(leaving_, true) || !may_have_matches) return finish(now);
  context_.log.info("leaving once its matches are over ({} now); signal again to stop at once",
                    matches_.size());
  v1::BotMessage message;
  message.mutable_leave();
  context_.send(message);
  update_leave_deadline(now);
}

Time Session::next_wake() const {
  if (can_catch_up()) return Time{};
  const auto& channel = context_.channel;
  return std::min({next_dial_, next_ping_, stop_waiting_at_, gives_up_at_, replies_.next_wake(),
                   player_ ? player_->next_wake() : net::never, ciphers_.next_wake(),
                   record_.next_wake(),
                   channel ? channel->last_heard() + settings_.silence_limit : net::never});
}

void Session::dial(Time now) {
  next_dial_ = net::never;
  start_waiting(now);
  server_ =
      context_.channel.emplace(context_.host.dial(), proto::max_frame_bytes, now).link().peer();
  v1::BotMessage message;
  v1::Hello& hello = *message.mutable_hello();
  hello.set_version(proto::protocol_version);
  hello.add_features(v1::FEATURE_PRIVATE_DICTIONARY);
  hello.add_features(v1::FEATURE_ALPHABET);
  hello.add_features(v1::FEATURE_STANDINGS);
  hello.add_features(v1::FEATURE_SAME_HOUSE_WORDS);
  for (const Variant& variant : variants) {
    const std::optional<v1::Feature> feature = proto::feature_for(variant);
    if (feature && strategy_->plays(variant)) hello.add_features(*feature);
  }
  if (!player_) {
    hello.add_features(v1::FEATURE_CIPHER_PAIRS);
    hello.add_features(v1::FEATURE_CIPHER_ANY);
    hello.add_features(v1::FEATURE_CONCURRENT_REQUESTS);
  }
  hello.set_name(settings_.name);
  update_version();
  hello.set_bot_version(context_.version);
  hello.set_token(settings_.token);
  hello.set_resume_key(settings_.resume_key);
  hello.set_max_matches(settings_.max_matches);
  hello.set_leaving(leaving_);
  if (player_) player_->announce(hello);
  context_.send(message);
}

void Session::update_version() {
  if (!settings_.find_version || player_->is_running()) return;
  const std::string found = settings_.find_version();
  if (std::exchange(context_.version, found) != found)
    context_.log.info("the code has changed, and plays as version {}", found);
}

void Session::ping(Time now) {
  next_ping_ = now + settings_.silence_limit / 4;
  if (!loader_.is_ready()) last_unready_ = now;
  if (now - last_unready_ >= resend_time) scores_.count_missed_matches(now);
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

void Session::start_waiting(Time now) {
  if (settings_.give_up_after == Duration{}) return;
  gives_up_at_ = std::min(gives_up_at_, now + settings_.give_up_after);
}

void Session::give_up(Time now) {
  gave_up_ = true;
  finish(now,
         fmt::format("no server has answered at {} for {}; to wait longer, see --give-up-after",
                     server_, format_duration(settings_.give_up_after)));
}

/// The bot leaves the server until the program is ready again, so that its matches wait for it. If
/// the round just lost may have been its last, it stays until it is asked, so as not to miss the
/// end.
void Session::on_player_failure(const ExternalPlayer::Failure& failure, Time now) {
  const std::string why = process::describe_status(failure.status);
  if (failure.starts_again) {
    context_.events.at(now).warning("{} {}", settings_.name, why);
    if (!failure.may_be_done || failure.pause > 0s) leave_to_restart(now, failure.pause);
    return;
  }
  player_status_ = failure.status;
  finish(now, fmt::format("{} {}, and is not started again", settings_.name, why));
}

void Session::leave_to_restart(Time now, Duration pause) {
  retry("leaving while the line bot starts again", now, pause);
}

void Session::cancel_play(Time now) {
  if (player_) player_->cancel_requests();
  matches_.clear(now);
  early_ = {};
  loader_.suspend();
}

void Session::close_link(Time now) {
  if (context_.channel) context_.channel->link().close();
  context_.channel.reset();
  logged_in_at_.reset();
  next_ping_ = net::never;
  ciphers_.cancel();
  cancel_play(now);
}

void Session::retry(std::string_view why, Time now, Duration at_least) {
  if (logged_in_at_ && now - *logged_in_at_ >= stable_login_time) backoff_.reset();
  if (matches_.size() > 0) last_in_play_ = now;
  const bool was_in_play = loader_.is_ready();
  close_link(now);
  if (was_in_play) scores_.on_outage();
  start_waiting(now + at_least);
  const Duration wait = at_least + backoff_.next();
  next_dial_ = now + wait;
  context_.events.at(now).warning("{}: {}; trying again in {}", server_, why,
                                  format_measured(wait));
  update_leave_deadline(now);
}

void Session::finish(Time now, std::optional<std::string> failure) {
  close_link(now);
  scores_.count_missed_matches(now);
  if (player_) player_->stop();
  finished_ = true;
  failure_ = std::move(failure);
}

}  // namespace ghost::bot
