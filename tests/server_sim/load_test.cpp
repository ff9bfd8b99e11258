// The load test on a fake clock, against a bot whose speed the test sets.
#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>

#include "tests/server_sim/fake_load.hpp"

namespace ghost::test {

using namespace sim;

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
        measure_load(at_rate(1000, 10s, concurrency), {.service = 10us, .stall_at = 5s});
    const RequestCounts all = report.stage().total();
    BOOST_TEST((all.sent == 10'000 && all.answered == 10'000));
    BOOST_TEST(Seconds{all.latency.percentile(99)}.count() == 0.9,
               boost::test_tools::tolerance(0.02));
    BOOST_TEST((report.stage().service().percentile(99) < 1ms) == (concurrency == 1));
    BOOST_TEST((report.stage().bottleneck() == Bottleneck::none));
  }
}

BOOST_AUTO_TEST_CASE(the_report_says_who_could_not_hold_the_rate) {
  const std::string slow_bot = report_text(measure_load(at_rate(2000, 1s), {.service = 1ms}));
  BOOST_TEST(contains(slow_bot, "Achieved 1,000/s of a target of 2,000/s. The bot could not"));
  const LoadReport slow_generator =
      measure_load(at_rate(2000, 1s, 4), {.service = 1us, .generator_cost = 500us});
  BOOST_TEST(contains(report_text(slow_generator), "The generator could not"));
  BOOST_TEST(slow_generator.stage().total().sent + slow_generator.stage().unsent() == 2000U);
}

BOOST_AUTO_TEST_CASE(a_stall_that_outlasts_the_schedule_is_blamed_on_whoever_stalled) {
  for (const std::size_t concurrency : {10, 10'000}) {
    const auto blamed = [&](const FakeBot& bot) {
      return measure_load(at_rate(1000, 1s, concurrency), bot).stage().bottleneck();
    };
    BOOST_TEST((blamed({.stall_at = 700ms}) == Bottleneck::bot));
    BOOST_TEST((blamed({.stall_at = 700ms, .generator_stalls = true}) == Bottleneck::generator));
  }
  const LoadReport never_began = measure_load(at_rate(1000, 1s, 10), {.stall_at = 0s, .stall = 2s});
  BOOST_TEST((never_began.stage().bottleneck() == Bottleneck::bot));
}

BOOST_AUTO_TEST_CASE(a_run_is_complete_only_if_the_bot_is_there_at_its_end) {
  const LoadSettings settings{.pace = {0, 1, 10ms, 1s}};
  BOOST_TEST(measure_load(settings, {}).is_complete);
  BOOST_TEST(!measure_load(settings, {.dies_at = 500ms}).is_complete);
}

BOOST_AUTO_TEST_CASE(an_interrupted_sweep_claims_only_a_rate_that_was_tried_in_full) {
  LoadSettings settings = at_rate(100, 1s);
  settings.sweep_p99 = 2ms;
  const LoadReport report = measure_load(settings, {.interrupted_at = 1500ms});
  BOOST_TEST((!report.is_complete && report.stages.size() == 2));
  BOOST_TEST(report.stage().pace().rate == 100);
  const boost::json::value json = report_json(report);
  BOOST_TEST(json.at("sweep_p99_us").as_double() == 2000);
  BOOST_TEST(json.at_pointer("/sweep/0/answered") == 100);
  BOOST_TEST(json.at_pointer("/sweep/1/cut_short") == true);
}

BOOST_AUTO_TEST_CASE(every_request_is_accounted_for_and_failures_count_against_thresholds) {
  const LoadReport report =
      measure_load(at_rate(1000, 1s), {.ignores_every = 50, .garbles_every = 125});
  const RequestCounts all = report.stage().total();
  BOOST_TEST((all.sent == 1000 && all.answered == 980 && all.timed_out == 20 && all.illegal == 4));
  for (const char* met : {"p50<1ms", "P97 <= 1ms", "rate>900", "timed_out=20", "illegal<5",
                          "timed_out<=2%", "illegal < 0.5 %", "move.timed_out<5%"}) {
    BOOST_TEST(meets(report, met), met);
  }
  for (const char* missed :
       {"p50<99us", "p99<1h", "p999=1h", "max<1h", "rate>=1000", "timed_out<20", "timed_out<2%",
        "illegal<0.4%", "mean<1h", "move.p99<1h"}) {
    BOOST_TEST(!meets(report, missed), missed);
  }
  BOOST_TEST(outcome_of("timed_out<20", report).detail == "20");
  BOOST_TEST(contains(outcome_of("p99<1h", report).detail, "too many requests failed"));
  for (const char* bad :
       {"p99", "p99>2ms", "p0<1s", "p1000<1s", "p975<1s", "p1001<1s", "speed<1s", "move.rate>1",
        "word.p50<1s", "move.<1s", "ratio.max<2", "ratio.mean<2", "ratio<2"}) {
    BOOST_TEST(contains(refusal_of([&] { Threshold::parse(bad); }), "is not like"));
  }
}

BOOST_AUTO_TEST_CASE(a_threshold_is_not_met_on_too_few_samples) {
  const LoadReport report = measure_load(at_rate(20, 1s), {});
  for (const char* met : {"p50<1ms", "mean<101us", "max<1ms", "timed_out<5%", "illegal<=0%"}) {
    BOOST_TEST(meets(report, met), met);
  }
  for (const auto& [threshold, detail] : {std::pair{"p99.99<1h", "it needs 100,000, and has 20"},
                                          {"p90<1h", "it needs 100, and has 20"},
                                          {"p97.5<1h", "it needs 400, and has 20"},
                                          {"timed_out<0.1%", "it needs 1,000, and has 20"},
                                          {"challenge.mean<1h", "it needs 20,"},
                                          {"cipher.max<1h", "it needs 1, and has 0"},
                                          {"cipher.illegal<1", "it needs 1, and has 0"}}) {
    BOOST_TEST(!meets(report, threshold), threshold);
    BOOST_TEST(contains(outcome_of(threshold, report).detail, detail));
  }
}

BOOST_AUTO_TEST_CASE(a_threshold_for_one_kind_looks_only_at_that_kind) {
  Measurement stage{{100, 1, 0s, 1s}, Time{}};
  for (int number = 0; number < 100; ++number) {
    const bool is_move = number % 2 == 0;
    const Time due{number * 10ms};
    const SentRequest request{is_move ? RequestKind::move : RequestKind::cipher, due, due};
    stage.note_sent(request);
    stage.note_outcome(request, number == 1 ? RequestOutcome::illegal : RequestOutcome::good,
                       due + (is_move ? 1ms : 9ms));
  }
  stage.close(Time{1s}, 0);
  const LoadReport report{.stages = {stage}};
  for (const char* met : {"move.max<=1ms", "Move.mean<2ms", "move.illegal<1", "cipher.p50<10ms"}) {
    BOOST_TEST(meets(report, met), met);
  }
  for (const char* missed : {"move.mean<1ms", "cipher.p50<8ms", "cipher.illegal<2%", "p60<2ms"}) {
    BOOST_TEST(!meets(report, missed), missed);
  }
}

BOOST_AUTO_TEST_CASE(a_run_without_a_legal_reply_is_a_failure) {
  const auto failure = [](const LoadSettings& settings, const FakeBot& bot) {
    return measure_load(settings, bot).failure().value_or("none");
  };
  BOOST_TEST(failure(at_rate(20, 1s), {.ignores_every = 2}) == "none");
  for (const FakeBot& bot : {FakeBot{.ignores_every = 1}, FakeBot{.garbles_every = 1}}) {
    BOOST_TEST(contains(failure(at_rate(20, 1s), bot), "no legal reply in time to any of 20"));
  }
  BOOST_TEST(contains(failure(at_rate(0, 1s, 1), {.ignores_every = 1}), "nothing was measured"));
}

BOOST_AUTO_TEST_CASE(without_a_rate_each_match_waits_for_its_reply_and_the_mix_is_kept) {
  const LoadReport report =
      measure_load({.pace = {0, 4, 10ms, 1s}, .challenges = 0.45}, {.service = 1ms});
  BOOST_TEST(report.stage().achieved_rate() == 1000, boost::test_tools::tolerance(0.01));
  BOOST_TEST(Seconds{report.stage().total().latency.percentile(50)}.count() == 0.004,
             boost::test_tools::tolerance(0.01));
  BOOST_TEST(report.stage().most_in_flight() == 4U);
  const std::uint64_t challenges = report.stage().counts(RequestKind::challenge).sent;
  BOOST_TEST((challenges > 440 && challenges < 460), challenges);
}

BOOST_AUTO_TEST_CASE(percentiles_that_the_sample_cannot_support_are_marked) {
  const auto json = report_json(measure_load(at_rate(1000, 1s), {}));
  BOOST_TEST((json.at("latency_us").at("too_few_samples") == boost::json::array{"p999", "p9999"}));
}

BOOST_AUTO_TEST_CASE(a_sweep_finds_the_bots_capacity_from_either_side) {
  for (const double first_rate : {100, 9000}) {
    LoadSettings settings = at_rate(first_rate, 500ms);
    settings.sweep_p99 = 2ms;
    const LoadReport report = measure_load(settings, {.service = 1ms});
    BOOST_TEST(
        (report.passes() && report.stage().pace().rate > 900 && report.stage().pace().rate < 1005));
  }
  LoadSettings hopeless = at_rate(100, 500ms);
  hopeless.sweep_p99 = 1us;
  BOOST_TEST(!measure_load(hopeless, {}).passes());
}

BOOST_AUTO_TEST_CASE(hours_of_load_leave_a_timeline_of_bounded_length) {
  const LoadReport report = measure_load(at_rate(1, 3h), {.stall_at = 9h});
  BOOST_TEST(report.stage().total().answered == 3U * 3600);
  BOOST_TEST(report.stage().timeline().size() <= 501U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
