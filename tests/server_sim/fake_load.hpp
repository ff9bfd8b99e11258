// Runs a load test on a fake clock, against bots whose speed the test sets.
#pragma once

#include <map>

#include "proto/convert.hpp"
#include "server_sim/load/load_report.hpp"
#include "server_sim/load/load_test_group.hpp"
#include "tests/support/by_hand.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {

using namespace std::chrono_literals;
using net::Duration;
using net::Time;

/// Serves one request at a time.
struct FakeBot {
  Duration service = 100us;
  Duration stall_at = 1h;
  Duration stall = 1s;
  std::uint64_t ignores_every = UINT64_MAX;
  std::uint64_t garbles_every = UINT64_MAX;
  /// What each reading of the clock costs the generator.
  Duration generator_cost{};
  /// The generator stalls in place of the bot.
  bool generator_stalls = false;
  Duration dies_at = 9h;
  Duration interrupted_at = 9h;

  /// When something that is due at `time` happens to whoever stalls.
  Time held_up(Time time) const {
    return time < start_time + stall_at ? time : std::max(time, start_time + stall_at + stall);
  }

  v1::Reply answer(const v1::Request& request, std::uint64_t count) const {
    v1::Reply reply;
    reply.set_id(request.id());
    reply.set_action(request.kind() == v1::Request::KIND_WORD ? v1::Reply::ACTION_WORD
                                                              : v1::Reply::ACTION_LETTER);
    reply.set_text(count % garbles_every == 0 ? "?" : "a");
    return reply;
  }
};

struct ConnectedFakeBot {
  ConnectedFakeBot(const FakeBot& its_bot, std::size_t id)
      : bot{its_bot},
        client{.name = "bot", .id = static_cast<BotId>(id), .channel = &channel, .ready = true} {}

  FakeBot bot;
  RecordingLink link;
  proto::Channel channel{link, proto::max_frame_bytes, start_time};
  sim::Client client;
  Time free = start_time;
  std::uint64_t requests = 0;
};

/// Give a `baseline` exactly if the slices alternate. What concerns the generator is read from
/// `bot`.
inline sim::LoadReport measure_load(const sim::LoadSettings& settings, const FakeBot& bot,
                                    const std::optional<FakeBot>& baseline = {}) {
  const WordList words = few_words();
  const Game game{{}, words};
  const sim::CipherJobSet jobs{{}, words};
  Time now = start_time;
  std::deque<ConnectedFakeBot> bots;
  std::vector<sim::Client*> clients{&bots.emplace_back(bot, 0).client};
  if (baseline) clients.push_back(&bots.emplace_back(*baseline, 1).client);
  sim::LoadTestGroup test{settings, game, jobs, clients, [&] { return now += bot.generator_cost; }};

  std::multimap<Time, std::pair<sim::Client*, v1::Reply>> replies;
  const auto serve = [&](ConnectedFakeBot& one) {
    for (const auto& message : one.link.take<v1::ServerMessage>()) {
      if (!message.has_request() || ++one.requests % one.bot.ignores_every == 0) continue;
      one.free = one.bot.held_up(std::max(one.free, now) + one.bot.service);
      replies.emplace(one.free,
                      std::pair{&one.client, one.bot.answer(message.request(), one.requests)});
    }
  };
  while (!test.finished() && now < start_time + bot.interrupted_at) {
    if (bot.generator_stalls) now = bot.held_up(now);
    for (ConnectedFakeBot& one : bots) {
      if (now >= start_time + one.bot.dies_at && std::exchange(one.client.ready, false))
        test.on_absent(one.client, now);
    }
    if (!replies.empty() && replies.begin()->first <= std::max(now, test.next_wake())) {
      const auto next = replies.extract(replies.begin());
      now = std::max(now, next.key());
      test.on_reply(*next.mapped().first, next.mapped().second, now);
      test.on_idle(now);
    } else {
      test.on_time(now = std::max(now, test.next_wake()));
    }
    for (ConnectedFakeBot& one : bots) serve(one);
  }
  test.cut_short(now);
  sim::LoadReport report{.title = "new",
                         .stages = test.bot().stages(),
                         .sweep_p99 = settings.sweep_p99,
                         .is_complete = test.is_complete(),
                         .baseline_title = "old"};
  if (baseline) report.baseline = test.baseline()->stages().back();
  return report;
}

inline sim::LoadSettings at_rate(double rate, Duration duration, std::size_t concurrency = 10'000) {
  return {.pace = {rate, concurrency, 100ms, duration}};
}

inline sim::ThresholdResult outcome_of(std::string_view threshold, const sim::LoadReport& report) {
  return report.check(sim::Threshold::parse(threshold));
}

inline bool meets(const sim::LoadReport& report, std::string_view threshold) {
  return outcome_of(threshold, report).is_met;
}

}  // namespace ghost::test
