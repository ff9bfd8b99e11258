// The load test on a fake clock, against a bot whose speed the test sets.
#include "server_sim/load/load_test.hpp"

#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>

#include "proto/convert.hpp"
#include "server_sim/load/load_report.hpp"
#include "tests/support/by_hand.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using namespace sim;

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

LoadReport measure(LoadSettings settings, const FakeBot& bot) {
  const WordList words = few_words();
  const Game game{{}, words};
  const CipherJobSet jobs{{}, words};
  Time now = start_time;
  RecordingLink link;
  proto::Channel channel{link, proto::max_frame_bytes, now};
  Client client{.name = "bot", .channel = &channel, .ready = true};
  const std::array clients{&client};
  LoadTest test{settings, game, jobs, clients, [&] { return now += bot.generator_cost; }};

  std::deque<std::pair<Time, v1::Reply>> replies;
  Time free = start_time;
  for (std::uint64_t count = 0; !test.finished() && now < start_time + bot.interrupted_at;) {
    if (bot.generator_stalls) now = bot.held_up(now);
    if (client.ready && now >= start_time + bot.dies_at) {
      client.ready = false;
      test.on_absent(client, now);
    }
    if (!replies.empty() && replies.front().first <= std::max(now, test.next_wake())) {
      now = std::max(now, replies.front().first);
      test.on_reply(client, replies.front().second, now);
      test.on_idle(now);
      replies.pop_front();
    } else {
      test.on_time(now = std::max(now, test.next_wake()));
    }
    for (const auto& message : link.take<v1::ServerMessage>()) {
      if (!message.has_request() || ++count % bot.ignores_every == 0) continue;
      free = bot.held_up(std::max(free, now) + bot.service);
      replies.emplace_back(free, bot.answer(message.request(), count));
    }
  }
  test.cut_short(now);
  return {
      .stages = test.stages(), .sweep_p99 = settings.sweep_p99, .is_complete = test.is_complete()};
}

LoadSettings at_rate(double rate, Duration duration, std::size_t concurrency = 10'000) {
  return {.pace = {rate, concurrency, 100ms, duration}};
}

bool meets(const LoadReport& report, std::string_view threshold) {
  return Threshold::parse(threshold).is_met(report.stage());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(load)

BOOST_AUTO_TEST_CASE(a_slow_bot_can_hold_a_rate_and_an_overloaded_one_cannot) {
  // 100 a second, for 0.1 s and then 1 s. The n-th is answered at `delay + n * gap`.
  const auto measure_with = [](Duration delay, Duration gap) {
    Measurement stage{{100, 10'000, 100ms, 1s}, Time{}};
    for (int number = 0; number < 110; ++number) {
      const SentRequest request{RequestKind::move, Time{number * 10ms}, Time{number * 10ms}};
      stage.note_sent(request);
      stage.note_outcome(request, RequestOutcome::good, Time{delay + number * gap});
    }
    stage.close(Time{1100ms}, 0);
    return std::pair{stage.bottleneck(), stage.achieved_rate()};
  };
  BOOST_TEST((measure_with(500ms, 10ms) == std::pair{Bottleneck::none, 100.0}));
  BOOST_TEST((measure_with(100ms, 100ms) == std::pair{Bottleneck::bot, 10.0}));
}

BOOST_AUTO_TEST_CASE(a_stall_of_one_second_in_ten_gives_a_p99_of_nine_tenths) {
  for (const std::size_t concurrency : {1, 10'000}) {
    const LoadReport report =
        measure(at_rate(1000, 10s, concurrency), {.service = 10us, .stall_at = 5s});
    const RequestCounts all = report.stage().total();
    BOOST_TEST((all.sent == 10'000 && all.answered == 10'000));
    BOOST_TEST(Seconds{all.latency.percentile(99)}.count() == 0.9,
               boost::test_tools::tolerance(0.02));
    BOOST_TEST((report.stage().service().percentile(99) < 1ms) == (concurrency == 1));
    BOOST_TEST((report.stage().bottleneck() == Bottleneck::none));
  }
}

BOOST_AUTO_TEST_CASE(the_report_says_who_could_not_hold_the_rate) {
  const std::string slow_bot = report_text(measure(at_rate(2000, 1s), {.service = 1ms}));
  BOOST_TEST(contains(slow_bot, "Achieved 1,000/s of a target of 2,000/s. The bot could not"));
  const LoadReport slow_generator =
      measure(at_rate(2000, 1s, 4), {.service = 1us, .generator_cost = 500us});
  BOOST_TEST(contains(report_text(slow_generator), "The generator could not"));
  BOOST_TEST(slow_generator.stage().total().sent + slow_generator.stage().unsent() == 2000U);
}

BOOST_AUTO_TEST_CASE(a_stall_that_outlasts_the_schedule_is_blamed_on_whoever_stalled) {
  for (const std::size_t concurrency : {10, 10'000}) {
    const auto blamed = [&](const FakeBot& bot) {
      return measure(at_rate(1000, 1s, concurrency), bot).stage().bottleneck();
    };
    BOOST_TEST((blamed({.stall_at = 700ms}) == Bottleneck::bot));
    BOOST_TEST((blamed({.stall_at = 700ms, .generator_stalls = true}) == Bottleneck::generator));
  }
  const LoadReport never_began = measure(at_rate(1000, 1s, 10), {.stall_at = 0s, .stall = 2s});
  BOOST_TEST((never_began.stage().bottleneck() == Bottleneck::bot));
}

BOOST_AUTO_TEST_CASE(a_run_is_complete_only_if_the_bot_is_there_at_its_end) {
  const LoadSettings settings{.pace = {0, 1, 10ms, 1s}};
  BOOST_TEST(measure(settings, {}).is_complete);
  BOOST_TEST(!measure(settings, {.dies_at = 500ms}).is_complete);
}

BOOST_AUTO_TEST_CASE(an_interrupted_sweep_claims_only_a_rate_that_was_tried_in_full) {
  LoadSettings settings = at_rate(100, 1s);
  settings.sweep_p99 = 2ms;
  const LoadReport report = measure(settings, {.interrupted_at = 1500ms});
  BOOST_TEST((!report.is_complete && report.stages.size() == 2));
  BOOST_TEST(report.stage().pace().rate == 100);
  const boost::json::value json = report_json(report);
  BOOST_TEST(json.at("sweep_p99_us").as_double() == 2000);
  BOOST_TEST(json.at_pointer("/sweep/0/answered") == 100);
  BOOST_TEST(json.at_pointer("/sweep/1/cut_short") == true);
}

BOOST_AUTO_TEST_CASE(every_request_is_accounted_for_and_failures_count_against_thresholds) {
  const LoadReport report = measure(at_rate(1000, 1s), {.ignores_every = 50, .garbles_every = 125});
  const RequestCounts all = report.stage().total();
  BOOST_TEST((all.sent == 1000 && all.answered == 980 && all.timed_out == 20 && all.illegal == 4));
  for (const char* met : {"p50<1ms", "P97 <= 1ms", "rate>900", "timed_out=20", "illegal<5"}) {
    BOOST_TEST(meets(report, met), met);
  }
  for (const char* missed :
       {"p50<99us", "p99<1h", "p999=1h", "max<1h", "rate>=1000", "timed_out<20"}) {
    BOOST_TEST(!meets(report, missed), missed);
  }
  BOOST_TEST(Threshold::parse("timed_out<20").measured(report.stage()) == "20");
  BOOST_TEST(
      contains(Threshold::parse("p99<1h").measured(report.stage()), "too many requests failed"));
  for (const char* bad : {"p99", "p99>2ms", "p0<1s", "speed<1s"}) {
    BOOST_TEST(contains(refusal_of([&] { Threshold::parse(bad); }), "is not like"));
  }
}

BOOST_AUTO_TEST_CASE(without_a_rate_each_match_waits_for_its_reply_and_the_mix_is_kept) {
  const LoadReport report =
      measure({.pace = {0, 4, 10ms, 1s}, .challenges = 0.45}, {.service = 1ms});
  BOOST_TEST(report.stage().achieved_rate() == 1000, boost::test_tools::tolerance(0.01));
  BOOST_TEST(Seconds{report.stage().total().latency.percentile(50)}.count() == 0.004,
             boost::test_tools::tolerance(0.01));
  BOOST_TEST(report.stage().most_in_flight() == 4U);
  const std::uint64_t challenges = report.stage().counts(RequestKind::challenge).sent;
  BOOST_TEST((challenges > 440 && challenges < 460), challenges);
}

BOOST_AUTO_TEST_CASE(percentiles_that_the_sample_cannot_support_are_marked) {
  const auto json = report_json(measure(at_rate(1000, 1s), {}));
  BOOST_TEST((json.at("latency_us").at("too_few_samples") == boost::json::array{"p999", "p9999"}));
}

BOOST_AUTO_TEST_CASE(a_sweep_finds_the_bots_capacity_from_either_side) {
  for (const double first_rate : {100, 9000}) {
    LoadSettings settings = at_rate(first_rate, 500ms);
    settings.sweep_p99 = 2ms;
    const LoadReport report = measure(settings, {.service = 1ms});
    BOOST_TEST(
        (report.passes() && report.stage().pace().rate > 900 && report.stage().pace().rate < 1005));
  }
  LoadSettings hopeless = at_rate(100, 500ms);
  hopeless.sweep_p99 = 1us;
  BOOST_TEST(!measure(hopeless, {}).passes());
}

BOOST_AUTO_TEST_CASE(hours_of_load_leave_a_timeline_of_bounded_length) {
  const LoadReport report = measure(at_rate(1, 3h), {.stall_at = 9h});
  BOOST_TEST(report.stage().total().answered == 3U * 3600);
  BOOST_TEST(report.stage().timeline().size() <= 501U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
