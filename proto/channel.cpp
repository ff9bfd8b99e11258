#include "proto/channel.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "proto/codec.hpp"

namespace ghost::proto {

Channel::Channel(net::Link& link, std::size_t frame_limit, Time now)
    : link_{&link}, frames_{frame_limit}, now_{now}, last_heard_{now}, rate_limit_time_{now} {}

void Channel::send(const Message& message) {
  link_->send(encode_frame(message));
}

void Channel::feed(std::string_view bytes, Time now) {
  now_ = now;
  frames_.feed(bytes);
}

std::optional<std::string_view> Channel::next_frame() {
  const auto frame = frames_.next();
  if (frame) last_heard_ = now_;
  return frame;
}

void Channel::count_unasked(std::size_t messages) {
  const std::uint64_t excused = std::min<std::uint64_t>(messages, late_replies_);
  late_replies_ -= excused;
  constexpr Duration slice = Duration{std::chrono::seconds{1}} / max_messages_per_second;
  rate_limit_time_ =
      std::max(rate_limit_time_, now_) + slice * static_cast<std::int64_t>(messages - excused);
  if (rate_limit_time_ - now_ > slice * max_message_burst) {
    throw LimitError{fmt::format("it sends over the limit of {} unasked messages a second",
                                 max_messages_per_second)};
  }
}

void Channel::check_backlog() const {
  if (link_->unsent() <= max_unsent_bytes) return;
  throw LimitError{
      fmt::format("it has left over the limit of {} MiB unread", max_unsent_bytes >> 20)};
}

}  // namespace ghost::proto
