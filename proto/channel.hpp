// A link that carries frames, and keeps the counts by which its peer is held to the limits.
#pragma once

#include <optional>
#include <string>

#include "common/net/link.hpp"
#include "proto/frame_decoder.hpp"
#include "proto/fwd.hpp"

namespace ghost::proto {

using net::Duration;
using net::Time;

class Channel {
 public:
  Channel(net::Link& link, std::size_t frame_limit, Time now);

  net::Link& link() const { return *link_; }
  void set_frame_limit(std::size_t limit) { frames_.set_limit(limit); }

  void send(const Message& message);

  /// As for a FrameDecoder.
  void feed(std::string_view bytes, Time now);
  std::optional<std::string_view> next_frame();
  /// When the last whole frame came. A trickle of bytes is no sign of life.
  Time last_heard() const { return last_heard_; }

  /// Counts messages that we did not ask for. Throws LimitError when they come too fast.
  void count_unasked(std::size_t messages = 1);
  /// Makes room for one more of them: the late answer to a request that we gave up on.
  void expect_late_reply() { ++late_replies_; }
  /// Throws LimitError if the peer has left too much unread.
  void check_backlog() const;

 private:
  net::Link* link_;
  FrameDecoder frames_;
  Time now_;
  Time last_heard_;
  Time paid_until_;  // each unasked message books a slice of time
  std::uint64_t late_replies_ = 0;
};

}  // namespace ghost::proto
