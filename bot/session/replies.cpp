#include "bot/session/replies.hpp"

#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::bot {

void Replies::send(std::uint64_t request, const Reply& answer, Duration spent) {
  proto::write(answer, *last_.mutable_reply());
  send_last(request, spent);
}

void Replies::send_illegal(std::uint64_t request, std::string_view printed, Duration spent) {
  constexpr std::size_t longest_text = 200;
  proto::write(Reason::illegal, *last_.mutable_reply());
  last_.mutable_reply()->set_text(printable(printed.substr(0, longest_text)));
  send_last(request, spent);
}

void Replies::send_last(std::uint64_t request, Duration spent) {
  last_.mutable_reply()->set_id(request);
  last_spent_ = spent;
  ++context_->counts.replies;
  context_->send(last_);
}

void Replies::hold(HoldKey key, const Reply& answer, Time asked) {
  if (held_.size() >= max_held) {
    throw proto::LimitError{fmt::format("it has over the limit of {} requests open", max_held)};
  }
  held_.emplace(key, Held{answer, asked});
}

void Replies::improve(HoldKey key, const Reply& better, Time now) {
  if (const auto held = held_.extract(key)) send(key.request, better, now - held.mapped().asked);
}

void Replies::note_timing(const v1::Request& request, Time now) {
  if (request.last_reply_id() != last_.reply().id()) return;
  context_->lag.observe(proto::from_microseconds(request.last_reply_us()) - last_spent_, now);
}

void Replies::on_time(Time now) {
  while (next_wake() <= now) {
    const auto held = held_.extract(held_.begin());
    send(held.key().request, held.mapped().answer, now - held.mapped().asked);
  }
}

}  // namespace ghost::bot
