#include "bot/session/replies.hpp"

#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {

constexpr std::size_t longest_printed_text = 200;

void Replies::send(std::uint64_t request, const Sequence& sequence, const Answer& answer,
                   Duration spent) {
  proto::write(answer.reply, sequence, context_->rules, *last_.mutable_reply());
  last_.mutable_reply()->set_by_substitute(answer.is_fallback);
  send_last(request, spent);
}

void Replies::send_illegal(std::uint64_t request, std::string_view printed, Duration spent) {
  last_.mutable_reply()->clear_action();
  last_.mutable_reply()->set_text(printable(printed.substr(0, longest_printed_text)));
  constexpr std::size_t most_kept = 256;
  illegal_.emplace_front(request, last_.reply().text());
  if (illegal_.size() > most_kept) illegal_.pop_back();
  send_last(request, spent);
}

void Replies::send_stray_line(std::string_view printed) {
  v1::BotMessage message;
  message.mutable_stray_line()->set_text(printable(printed.substr(0, longest_printed_text)));
  context_->send(message);
}

const std::string* Replies::find_illegal(std::uint64_t request) const {
  for (const auto& [id, text] : illegal_) {
    if (id == request) return &text;
  }
  return nullptr;
}

void Replies::send_last(std::uint64_t request, Duration spent) {
  last_.mutable_reply()->set_id(request);
  last_spent_ = spent;
  ++context_->counts.replies;
  context_->send(last_);
}

void Replies::hold(HoldKey key, const Sequence& sequence, const Answer& answer, Time asked) {
  if (held_.size() >= max_held) return send(key.request, sequence, answer);
  held_.emplace(key, Held{sequence, answer, asked});
}

void Replies::improve(HoldKey key, const Answer& better, Time now, Time earliest) {
  const auto held = held_.extract(key);
  if (!held) return;
  const auto& [sequence, answer, asked] = held.mapped();
  if (now < earliest) return hold({earliest, key.request}, sequence, better, asked);
  send(key.request, sequence, better, now - asked);
}

void Replies::note_timing(const v1::Request& request, Time now) {
  if (request.last_reply_id() != last_.reply().id()) return;
  const Duration round_trip = proto::from_microseconds(request.last_reply_us()) - last_spent_;
  // One absurd figure would otherwise leave no time to think for many minutes.
  if (round_trip < proto::default_silence_limit) context_->lag.observe(round_trip, now);
}

void Replies::on_time(Time now) {
  while (next_wake() <= now) {
    const auto held = held_.extract(held_.begin());
    send(held.key().request, held.mapped().sequence, held.mapped().answer,
         now - held.mapped().asked);
  }
}

}  // namespace ghost::bot
