// A link and a host that a test works by hand, and messages for it to send.
#pragma once

#include <deque>
#include <list>
#include <string>
#include <vector>

#include "common/net/link.hpp"
#include "engine/text/strings.hpp"
#include "engine/words/word_list.hpp"
#include "proto/codec.hpp"
#include "proto/frame_decoder.hpp"

namespace ghost::test {

inline constexpr net::Time start_time{std::chrono::hours{1}};

/// In another alphabet, they have the letters in the same places of it.
inline WordList few_words(const Alphabet& alphabet = {}) {
  return WordList{
      split(
          "able abler about above acid acorn actor baker bakery beach bead beast bread break cabin "
          "cable candle cane castle dance dancer dream dress eagle early earth ghost ghoul gnat "
          "gnaw",
          " "),
      alphabet};
}

/// Keeps what is sent.
class RecordingLink final : public net::Link {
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
class ManualHost final : public net::Host {
 public:
  net::Link& dial() override { return links.emplace_back(); }
  void start(net::Worker /*worker*/, net::Task task) override { tasks.push_back(std::move(task)); }
  net::Time now() const override { return time; }

  void run_tasks() {
    for (; !tasks.empty(); tasks.pop_front()) {
      tasks.front().work();
      tasks.front().done(time);
    }
  }

  net::Time time = start_time;
  std::list<RecordingLink> links;
  std::deque<net::Task> tasks;
};

/// Moves `now` on by `span`, waking the endpoint whenever it asks.
inline void pass_time(net::Endpoint& endpoint, net::Time& now, net::Duration span) {
  const net::Time end = now + span;
  while (!endpoint.finished() && endpoint.next_wake() <= end) {
    now = std::max(now, endpoint.next_wake());
    endpoint.on_time(now);
  }
  now = end;
}

}  // namespace ghost::test
