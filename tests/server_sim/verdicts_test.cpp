#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "server_sim/results/csv.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/web/standing_views.hpp"
#include "server_sim/web/views.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

struct Loss {
  std::uint32_t bot = 0;
  bool by_forfeit = false;
};

/// One-round matches, each lost as `loss_in(fixture)` says, until a sequential test stops.
Tally tally_of_losses(const TournamentPlan& plan, const auto& loss_in) {
  const Schedule schedule{plan};
  Tally tally{plan};
  while (!tally.is_complete()) {
    const Fixture fixture = fixture_of(schedule, tally.matches());
    const Loss loss = loss_in(fixture);
    MatchRecord match = lost_by(plan, fixture, {BotId{loss.bot}}, fixture.number);
    if (loss.by_forfeit) match.verdicts[0].reason = Reason::disconnected;
    tally.add(match);
  }
  return tally;
}

TournamentPlan sequential_plan() {
  TournamentPlan plan = plan_for(2, 2, 100'000);
  plan.sprt.emplace();
  return plan;
}

Loss first_seat_loses(const Fixture& fixture) {
  return {static_cast<std::uint32_t>(fixture.seating[0])};
}

std::string json_at(const boost::json::value& value, std::string_view pointer) {
  return serialize(value.at_pointer(pointer));
}

std::string csv_of(const Tally& tally) {
  const Game game{tally.plan().rules, seven_words()};
  return standings_csv(tally, MoveReview{game, tally.bots().size()});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(verdicts)

BOOST_AUTO_TEST_CASE(a_bot_that_crashed_at_once_gets_no_decision) {
  const Tally tally = tally_of_losses(sequential_plan(), [](auto&) { return Loss{1, true}; });
  const boost::json::value summary = summary_json(*tally.snapshot());
  BOOST_TEST(json_at(summary, "/sprt/decision") == R"("undecided")");
  BOOST_TEST(json_at(summary, "/sprt/stopped_by_forfeits") == "true");
  BOOST_TEST(json_at(summary, "/sprt/forfeited_pairs") == "20");
  BOOST_TEST(json_at(summary, "/decided_by_forfeits") == "40");
  const std::string text = summary_text(tally);
  BOOST_TEST(test::contains(text, "no decision, as forfeits decided the result"));
  BOOST_TEST(test::contains(text, "20 of 20 pairs of matches: b1 forfeited in 20."));
  BOOST_TEST(test::contains(text, "Forfeits decided 40 of 40 matches"));
  BOOST_TEST(!test::contains(text, "The chance that"));
}

BOOST_AUTO_TEST_CASE(a_crash_at_any_time_before_the_decision_prevents_it) {
  Random random{2};
  for (int run = 0; run < 30; ++run) {
    const std::uint64_t crash = random.below(400U);
    const std::uint32_t bot = random.below(2U);
    const Tally tally = tally_of_losses(sequential_plan(), [&](const Fixture& fixture) {
      return fixture.number >= crash ? Loss{bot, true} : Loss{random.below(2U)};
    });
    BOOST_TEST((tally.sequential_test()->decision() == Decision::forfeits));
    BOOST_TEST(tally.sequential_test()->pairs_forfeited_by(1 - bot) == 0U);
  }
}

BOOST_AUTO_TEST_CASE(one_forfeit_delays_a_decision_by_a_pair_and_a_few_prevent_it) {
  const auto landslide = [](std::uint64_t forfeits) {
    return tally_of_losses(sequential_plan(), [&](const Fixture& fixture) {
      return Loss{1, fixture.number < forfeits};
    });
  };
  BOOST_TEST((landslide(1).sequential_test()->decision() == Decision::h1));
  BOOST_TEST(landslide(1).matches() == landslide(0).matches() + 2);
  BOOST_TEST((landslide(6).sequential_test()->decision() == Decision::forfeits));
  BOOST_TEST(landslide(6).matches() == landslide(0).matches() + 6);
}

BOOST_AUTO_TEST_CASE(a_forfeit_decides_only_a_match_that_it_could_have_turned) {
  TournamentPlan plan = plan_for(2, 2, 2);
  plan.rules.rounds = 0;
  const auto decided = [&](std::string_view losers) {
    std::vector<BotId> bots;
    for (const char loser : losers) bots.push_back(static_cast<BotId>(loser - '0'));
    MatchRecord match = lost_by(plan, fixture_of(Schedule{plan}, 0), bots, 0);
    match.verdicts[0].reason = Reason::late;
    Tally tally{plan};
    tally.merge([&] {
      Tally part{plan};
      part.add(match);
      return part;
    }());
    return tally.decided_by_forfeits();
  };
  BOOST_TEST(decided("101010101") == 1U);
  BOOST_TEST(decided("11111") == 0U);
  BOOST_TEST(decided("000011111") == 0U);
}

BOOST_AUTO_TEST_CASE(bots_that_tie_share_a_rank) {
  const Tally tally = tally_of_losses(plan_for(3, 2, 10), [](const Fixture& fixture) {
    return std::ranges::count(fixture.seating, BotId{0}) > 0 ? Loss{0} : first_seat_loses(fixture);
  });
  const std::string csv = csv_of(tally);
  for (const char* row : {"\n1,b1,", "\n1,b2,", "\n3,b0,"}) BOOST_TEST(test::contains(csv, row));
  for (const char* row : {"\n1  b1 ", "\n1  b2 ", "\n3  b0 "}) {
    BOOST_TEST(test::contains(summary_text(tally), row));
  }
  BOOST_TEST(test::contains(summary_text(tally), "If the leaders play perfectly"));
  BOOST_TEST(test::contains(details_text(tally), "\n1b  b2 "));
  const boost::json::object view = results_view(RatedTally{tally});
  std::string listed;
  for (const auto& bot : view.at("bots").as_array()) {
    listed += json_at(bot, "/rank") + json_at(bot, "/name");
  }
  BOOST_TEST(listed == R"(1"b1"1"b2"3"b0")");
}

BOOST_AUTO_TEST_CASE(leaders_that_never_met_are_not_said_to_tie_each_other) {
  TournamentPlan plan = plan_for(3, 2, 10);
  plan.format = Format::gauntlet;
  const std::string text =
      summary_text(tally_of_losses(plan, [](const Fixture&) { return Loss{0}; }));
  BOOST_TEST(
      (test::contains(text, "b1 and b2 share first place") && !test::contains(text, "they tie")));
}

BOOST_AUTO_TEST_CASE(two_bots_are_measured_from_the_second) {
  const Tally tally = tally_of_losses(plan_for(2, 2, 100), [](const Fixture& fixture) {
    return Loss{fixture.number / 2 * 19 % 50 < 28 ? 1U : 0U};
  });
  BOOST_TEST(!test::contains(summary_text(tally), "If the leaders"));
  BOOST_TEST(test::contains(csv_of(tally), "\n1,b0,41.89,"));
  BOOST_TEST(test::contains(csv_of(tally), "\n2,b1,0.00,0.00,0.00,"));
  BOOST_TEST(test::contains(summary_text(tally),
                            "b0 is 42 Elo ahead of b1 (logistic Elo; 95% interval -54 to +145)."));
}

BOOST_AUTO_TEST_CASE(a_cross_table_says_when_it_leaves_bots_out) {
  const Tally all = tally_of_losses(plan_for(16, 2, 2), first_seat_loses);
  BOOST_TEST(!test::contains(details_text(all), "--bot NAME"));
  const Tally cut = tally_of_losses(plan_for(19, 2, 2), first_seat_loses);
  BOOST_TEST(test::contains(details_text(cut), "best 16 of 19 bots. 'ghost-sim report DB --bot"));
  BOOST_TEST(json_at(summary_json(cut), "/cross_table_omitted_bots") == "3");
}

BOOST_AUTO_TEST_CASE(too_many_tables_are_refused_with_advice_that_works) {
  const auto advice = [](Format format, int bots, int seats) {
    TournamentPlan plan = plan_for(bots, seats, 1);
    plan.format = format;
    const std::string refusal = test::refusal_of([&] { return Schedule{plan}; });
    return refusal.substr(refusal.find(';') + 2);
  };
  BOOST_TEST(advice(Format::round_robin, 72, 4) ==
             "use at most 71 bots, or --players 3, or --format gauntlet");
  BOOST_TEST(advice(Format::round_robin, 300, 4) == "use at most 71 bots, or --players 2");
  BOOST_TEST(advice(Format::gauntlet, 184, 4) == "use at most 183 bots, or --players 3");
  BOOST_TEST(advice(Format::gauntlet, 2000, 3) == "use at most 1634 bots, or --players 2");
  BOOST_TEST(advice(Format::gauntlet, 42, 6) == "use at most 41 bots, or --players 5");
}

BOOST_AUTO_TEST_CASE(failed_programs_are_listed) {
  Tally tally = tally_of_losses(plan_for(2, 2, 2), first_seat_loses);
  BOOST_TEST(json_at(summary_json(tally), "/absent") == "[]");
  BOOST_TEST(absent_text({}).empty());
  tally.add(
      Incident{Incident::Kind::absent, "typo", "exited with status 1\nline 3\r\n\x1b[2J\xff\n"});
  tally.add(Incident{Incident::Kind::restarted, "b1", "crashed"});
  tally.add(Incident{Incident::Kind::given_up, "b1", "crashed again"});
  const std::string text = summary_text(tally);
  BOOST_TEST(
      test::contains(text, "  typo: exited with status 1\n      line 3\n      \\x1b[2J\\xff\n\n"));
  BOOST_TEST(test::contains(text, "Restarts\nb1 "));
  BOOST_TEST(test::contains(text, "Given up, and not started again:\n  b1: crashed again\n"));
  const boost::json::value summary = boost::json::parse(serialize(summary_json(tally)));
  BOOST_TEST(json_at(summary, "/absent/0/name") == R"("typo")");
  BOOST_TEST(json_at(summary, "/bots/0/given_up") == "null");
  BOOST_TEST(json_at(summary, "/bots/1/given_up") == R"("crashed again")");
  BOOST_TEST(json_at(summary, "/bots/1/restarts") == "1");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
