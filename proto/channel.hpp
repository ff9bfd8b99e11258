// Sends and receives frames on a link, and enforces the protocol's limits on the peer.
#pragma once

#include <optional>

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

  /// These two work as in FrameDecoder.
  void feed(std::string_view bytes, Time now);
  std::optional<std::string_view> next_frame();
  /// When the last complete frame arrived. A partial frame does not show that the peer is alive.
  Time last_heard() const { return last_heard_; }

  /// Counts messages that we did not ask for. Throws LimitError when they come too fast.
  void count_unasked(std::size_t messages = 1);
  /// Exempts one message from that limit: the late reply to a request that timed out.
  void expect_late_reply() { ++late_replies_; }
  /// Throws LimitError if the peer has left too much unread.
  void check_backlog() const;

 private:
  net::Link* link_;
  FrameDecoder frames_;
  Time now_;
  Time last_heard_;
  Time rate_limit_time_;  // each unasked message moves this forward by a fixed interval
  std::uint64_t late_replies_ = 0;
};

}  // namespace ghost::proto
