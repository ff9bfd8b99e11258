// A link and a host that a test works by hand, and messages for it to send.
#pragma once

#include <deque>
#include <list>
#include <string>
#include <vector>

#include "engine/text/strings.hpp"
#include "engine/words/word_list.hpp"
#include "proto/codec.hpp"
#include "proto/frame_decoder.hpp"
#include "proto/link.hpp"

namespace ghost::test {

inline constexpr proto::Time dawn{std::chrono::hours{1}};

inline WordList few_words() {
  return WordList{split(
      "able abler about above acid acorn actor baker bakery beach bead beast bread break cabin "
      "cable candle cane castle dance dancer dream dress eagle early earth ghost ghoul gnat gnaw",
      " ")};
}

/// Keeps what is sent.
class TapedLink final : public proto::Link {
 public:
  void send(std::string_view bytes) override { tape += bytes; }
  std::size_t unsent() const override { return backlog; }
  void close() override { closed = true; }
  std::string peer() const override { return "the peer"; }

  /// The messages sent since the last call.
  template <class Envelope>
  std::vector<Envelope> take() {
    std::vector<Envelope> messages;
    proto::FrameDecoder frames;
    frames.feed(tape);
    while (const auto frame = frames.next()) {
      if (!messages.emplace_back().ParseFromString(std::string{*frame}))
        throw std::logic_error{"a frame that was sent does not parse"};
    }
    tape.clear();
    return messages;
  }

  std::string tape;
  std::size_t backlog = 0;
  bool closed = false;
};

/// Tasks wait until the test runs them.
class ManualHost final : public proto::Host {
 public:
  proto::Link& dial() override { return links.emplace_back(); }
  void start(proto::Lane /*lane*/, proto::Task task) override { tasks.push_back(std::move(task)); }
  proto::Time now() const override { return time; }

  void run_tasks() {
    for (; !tasks.empty(); tasks.pop_front()) {
      tasks.front().work();
      tasks.front().done(time);
    }
  }

  proto::Time time = dawn;
  std::list<TapedLink> links;
  std::deque<proto::Task> tasks;
};

/// Moves `now` on by `span`, waking the endpoint whenever it asks.
inline void pass_time(proto::Endpoint& endpoint, proto::Time& now, proto::Duration span) {
  const proto::Time end = now + span;
  while (!endpoint.finished() && endpoint.next_wake() <= end) {
    now = std::max(now, endpoint.next_wake());
    endpoint.on_time(now);
  }
  now = end;
}

}  // namespace ghost::test
