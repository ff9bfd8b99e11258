// What a session does with each message from the server.
#include "bot/session/session.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {

/// Null for a message that does not parse although its frame is valid, as when a text is not UTF-8.
const v1::ServerMessage* Session::parse(std::string_view frame, Time now) try {
  return &parser_.parse(frame);
} catch (const proto::ProtocolError&) {
  if (!logged_in_at_ || !context_.channel || !proto::is_whole_envelope(frame)) throw;
  context_.channel->count_unasked(1 + frame.size() / 1024);
  context_.faults.at(now).warning("a message does not parse, and is skipped");
  return nullptr;
}

void Session::handle(const v1::ServerMessage& message, Time now) {
  using Kind = v1::ServerMessage;
  switch (message.body_case()) {
    case Kind::kRequest:
    case Kind::kTurn:
    case Kind::kSubstitution:
    case Kind::kRoundEnd:
    case Kind::kMatchStart:
    case Kind::kMatchEnd: return handle_play(message, now);
    case Kind::kCipherJob: {
      const v1::CipherJob& job = message.cipher_job();
      return ciphers_.take(job, loader_.words(job.dictionary_sha256()), now);
    }
    case Kind::kRefusal: return handle_refusal(message.refusal(), now);
    case Kind::kDictionaryChunk:
      if (loader_.receive(message.dictionary_chunk())) return;
      [[fallthrough]];
    default: return handle_other(message, now);
  }
}

void Session::handle_play(const v1::ServerMessage& message, Time now) {
  if (!loader_.is_ready() || !early_.empty()) {
    if (early_.empty()) context_.faults.at(now).warning("play began before the bot was ready");
    return early_.add(message);
  }
  if (message.has_request()) {
    if (player_ && player_->is_down()) return leave_to_restart(now);
    return matches_.answer(message.request(), loader_.game(), now);
  }
  if (message.has_turn()) return matches_.on_turn(message.turn(), now);
  if (message.has_substitution()) return matches_.on_substitution(message.substitution());
  if (message.has_match_start()) return matches_.start(message.match_start(), loader_.game(), now);
  if (message.has_match_end()) return matches_.end(message.match_end(), now);
  const std::uint64_t rounds_before = counts().rounds;
  matches_.on_verdict(message.round_end(), now);
  if (counts().rounds > rounds_before) backoff_.reset();
}

void Session::handle_other(const v1::ServerMessage& message, Time now) {
  if (context_.channel) context_.channel->count_unasked(1 + message.ByteSizeLong() / 1024);
  if (message.has_ping()) {
    context_.send(proto::pong_to<v1::BotMessage>(message.ping()));
  } else if (message.has_pong()) {
    // Our pings carry the time at which they were sent.
    const std::uint64_t round_trip = now.time_since_epoch().count() - message.pong().number();
    if (std::cmp_less(round_trip, settings_.silence_limit.count())) {
      context_.lag.observe(Duration{round_trip}, now);
    }
  } else if (message.has_welcome()) {
    log_in(message.welcome().version(), now);
  } else if (message.has_tournament_start()) {
    log_in(proto::protocol_version, now);
    cancel_play(now);
    loader_.start(message.tournament_start());
  } else if (message.has_dictionary_chunk()) {
    context_.faults.at(now).warning("a piece of the dictionary is not the one that was asked for");
  } else if (message.has_standings()) {
    scores_.note_standings(message.standings(), now);
  } else if (message.has_tournament_end()) {
    end_tournament(now);
  }
}

/// Does nothing if the bot is logged in. A version of 0 is one that the server left out.
void Session::log_in(std::uint32_t version, Time now) {
  if (logged_in_at_) return;
  if (version > proto::protocol_version) {
    return finish(now, fmt::format("{} speaks version {} of the protocol, and this bot version {}",
                                   server_, version, proto::protocol_version));
  }
  logged_in_at_ = now;
  gives_up_at_ = net::never;
  ++context_.counts.logins;
  context_.events.at(now).info("connected to {} as {}", server_, settings_.name);
  ping(now);
}

void Session::handle_refusal(const v1::Refusal& refusal, Time now) {
  const bool is_goodbye = refusal.reason() == v1::Refusal::REASON_LEFT ||
                          refusal.reason() == v1::Refusal::REASON_SHUTTING_DOWN;
  if (is_goodbye && (leaving_ || !refusal.retry())) {
    if (!leaving_)
      context_.log.info("{} has let the bot go: {}", server_, quote(refusal.message()));
    return finish(now);
  }
  if (try_another_name(refusal)) {
    close_link(now);
    next_dial_ = now;
    return;
  }
  using namespace std::chrono_literals;
  constexpr Duration longest_retry_after = 5min;
  constexpr std::size_t longest_message = 300;
  std::string why = fmt::format("refused ({}): {}", v1::Refusal::Reason_Name(refusal.reason()),
                                refusal.message().substr(0, longest_message));
  std::vector<std::string_view> played;
  for (const Variant& variant : variants) {
    if (strategy_->plays(variant)) played.push_back(variant.name);
  }
  if (refusal.reason() == v1::Refusal::REASON_MISSING_FEATURE && played.size() < variants.size()) {
    why += fmt::format("; this strategy plays only {}, so choose another with --strategy",
                       fmt::join(played, ", "));
  }
  if (!refusal.retry()) return finish(now, fmt::format("{} {}", server_, why));
  gives_up_at_ = net::never;
  retry(why, now, std::min<Duration>(refusal.retry_after_ms() * 1ms, longest_retry_after));
}

bool Session::try_another_name(const v1::Refusal& refusal) {
  constexpr int most_names = 100;
  if (refusal.reason() != v1::Refusal::REASON_NAME_TAKEN || !settings_.may_number_name ||
      counts().logins > 0 || names_tried_ == most_names)
    return false;
  const std::string taken = settings_.name;
  if (names_tried_ > 1) settings_.name.resize(taken.rfind('-'));
  settings_.name += fmt::format("-{}", ++names_tried_);
  context_.log.info("the name {} is taken, so the bot tries {}; see --name", taken, settings_.name);
  return true;
}

void Session::end_tournament(Time now) {
  cancel_play(now);
  if (player_) player_->stop();
  scores_.end_tournament(now);
  if (!settings_.once && !leaving_) return;
  // Finish through the worker's queue: a slow strategy may not have had the last verdict yet.
  close_link(now);
  context_.host.start(net::Worker::thinking, {[] {}, [this](Time later) { finish(later); }});
}

}  // namespace ghost::bot
