#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "common/text/json_text.hpp"
#include "server_sim/results/csv.hpp"
#include "server_sim/results/results.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/web/archive.hpp"
#include "server_sim/web/live_page.hpp"
#include "server_sim/web/report_page.hpp"
#include "server_sim/web/standing_views.hpp"
#include "server_sim/web/views.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/http_client.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;
using test::contains;

struct WebFixture {
  TournamentPlan plan = plan_for(3, 2, 20);
  LivePage page{"127.0.0.1", 0};

  /// Plays the whole tournament in view of the page.
  Tally play() {
    page.begin(std::make_shared<TournamentPlan>(plan), Game{plan.rules, seven_words()}, "");
    Tally tally{plan};
    for (const MatchRecord& match : haphazard_matches(plan)) {
      tally.add(match);
      page.add(match, tally.shared_plan());
    }
    page.show({}, &tally);
    return tally;
  }
  std::string get(std::string_view path) const { return test::http_get(page.port(), path); }
  std::string everything() const {
    std::string text = get("/") + get("/state") + get("/metrics") + get("/names") + get("/bots/0") +
                       get("/bots/0/matches");
    for (int number = 0; number < 60; ++number) text += get("/matches/" + std::to_string(number));
    return text;
  }
};

json::value data_of(const std::string& html) {
  constexpr std::string_view start = R"(type="application/json">)";
  const std::string rest = html.substr(html.find(start) + start.size());
  return json::parse(rest.substr(0, rest.find('<')));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(web, WebFixture)

BOOST_AUTO_TEST_CASE(the_lobby_is_shown_before_the_start) {
  page.show({.bots = {{"ann", true}, {"bob", false}},
             .awaited = 1,
             .links = LinkCounts{.disconnects = 7}},
            nullptr);
  const json::value state = json::parse(get("/state"));
  BOOST_TEST(state.at("results").is_null());
  BOOST_TEST(state.at_pointer("/scene/bots/1/connected") == false);
  BOOST_TEST(contains(get("/metrics"), "\nghost_bots_connected 1\n"));
  BOOST_TEST(contains(get("/metrics"), "\nghost_disconnects_total 7\n"));
  BOOST_TEST(contains(get("/matches/0"), "404"));
}

BOOST_AUTO_TEST_CASE(the_rules_the_way_in_and_a_stop_are_shown_before_the_start) {
  page.announce(plan, "");
  page.announce(JoiningDetails{.address = {"0.0.0.0", 4000}, .needs_token = true});
  page.stop(nullptr);
  const json::value state = json::parse(get("/state"));
  BOOST_TEST(state.at_pointer("/rules/rounds") == "1");
  BOOST_TEST(state.at_pointer("/joining/port") == 4000);
  BOOST_TEST((state.at("stopped") == true && state.at("over") == false));
  BOOST_TEST(state.at("id") !=
             json::parse(test::http_get(LivePage{"127.0.0.1", 0}.port(), "/state")).at("id"));
  BOOST_TEST(contains(get("/bots/0"), "404"));
}

BOOST_AUTO_TEST_CASE(a_bot_without_replies_has_no_quantiles) {
  page.begin(std::make_shared<TournamentPlan>(plan), Game{plan.rules, seven_words()}, "");
  const Tally empty{plan};
  page.show({}, &empty);
  BOOST_TEST(contains(get("/metrics"), "_reply_seconds{bot=\"b0\",quantile=\"0.5\"} NaN\n"));
  BOOST_TEST(contains(get("/metrics"), "_reply_seconds_sum{bot=\"b0\"} 0\n"));
}

BOOST_AUTO_TEST_CASE(results_and_finished_matches_are_served) {
  const Tally tally = play();
  const json::value state = json::parse(get("/state"));
  BOOST_TEST(state.at("results") == json::parse(json_text(results_view(RatedTally{tally}))));
  BOOST_TEST(state.at("latest") == 59);
  BOOST_TEST(contains(get("/metrics"), "\nghost_matches_total 60\n"));
  BOOST_TEST(json::parse(get("/matches/7")).at_pointer("/rounds/0/sequence").as_string() ==
             haphazard_matches(plan)[7].verdicts[0].round.sequence.view());
  for (const char* path :
       {"/matches/60", "/matches/-1", "/matches/", "/matches/1x", "/matches/1/matches", "/bots/",
        "/bots/3", "/bots/4294967296", "/bots/b0", "/bots/0/x", "/bots/0/matches?result=x",
        "/bots/0/matches?before=-1", "/bots/0/matches?x=1", "/bots/0/matches?reason"}) {
    BOOST_TEST(get(path) == "HTTP/1.1 404 Not Found", path);
  }
}

BOOST_AUTO_TEST_CASE(a_running_match_shows_who_played_each_letter) {
  const Game game{plan.rules, seven_words()};
  page.begin(std::make_shared<TournamentPlan>(plan), game, "");
  Referee referee{game, 0};
  for (const Move move : {Move::add('g'), Move::add('o'), Move::challenge()}) referee.play(move);
  page.show({.running = {{fixture_of(Schedule{plan}, 1), referee.scoreboard(), referee.round(),
                          referee.asked()}}},
            nullptr);
  BOOST_TEST(json::parse(get("/state")).at_pointer("/scene/running/0") == json::parse(R"({
    "number": 1, "round": 0, "sequence": "go", "movers": [0, 1], "owners": [0, 1],
    "asked": 1, "challenged": true, "verdict": null,
    "seats": [{"bot": 1, "name": "b1", "lives": 5, "away": false},
              {"bot": 0, "name": "b0", "lives": 5, "away": false}]})"));
}

BOOST_AUTO_TEST_CASE(an_open_tournament_marks_bluffs) {
  play();
  BOOST_TEST(contains(everything(), R"("bluff":true)"));
}

BOOST_AUTO_TEST_CASE(a_private_tournament_gives_away_neither_words_nor_seed) {
  plan.seed = 918273645;
  plan.dictionary_hash = "c0ffee";
  plan.house_words.banned = {"zugzwang"};
  plan.rules.disclosure = Disclosure::withheld;
  play();
  const std::string shown = everything();
  for (const char* secret :
       {R"("bluff":)", R"("blunder":)", R"("first_blunder":)", "918273645", "c0ffee", "zugzwang"}) {
    BOOST_TEST(shown.find(secret) == std::string::npos, secret << " is shown");
  }
}

BOOST_AUTO_TEST_CASE(a_snapshot_reads_like_its_tally) {
  plan = plan_for(2, 2, 40);
  plan.sprt.emplace();
  const Tally tally = play();
  BOOST_TEST(summary_json(*tally.snapshot()) == summary_json(tally));
}

BOOST_AUTO_TEST_CASE(a_match_that_has_left_memory_comes_from_the_database) {
  plan.matches_per_table = MatchArchive::max_matches_kept;
  const Schedule schedule{plan};
  const MatchRecord first = lost_by(plan, fixture_of(schedule, 0), {BotId{0}}, 1);
  const Fixture same_slot = fixture_of(schedule, MatchArchive::max_matches_kept);
  const test::TempFolder folder;
  Results{plan, seven_words(), ResultsFile{folder.path("club.db"), OpenMode::create}}.add(first);
  for (const std::string& path : {folder.path("club.db"), std::string{}}) {
    MatchArchive archive{plan, path};
    archive.add(first);
    archive.add(lost_by(plan, same_slot, {same_slot.seating[0]}, 2));
    BOOST_TEST((archive.find(0, plan).value_or(MatchRecord{}).verdicts == first.verdicts) ==
               !path.empty());
    BOOST_TEST(archive.find(same_slot.number, plan).has_value());
    BOOST_TEST(!archive.find(1, plan));
  }
}

BOOST_AUTO_TEST_CASE(a_report_stays_small_and_keeps_the_featured_match) {
  plan = plan_for(2, 2, 400);
  plan.rules = {.lives = 100, .rounds = 100};
  plan.entrants[0].name = "</script><!--";
  const Schedule schedule{plan};
  const std::vector<BotId> losers(100);
  ReportPage report{plan.rules};
  for (std::uint64_t number = 0; number < 399; ++number) {
    report.offer(lost_by(plan, fixture_of(schedule, number), losers, 0));
  }
  report.feature(lost_by(plan, fixture_of(schedule, 399), losers, 0));
  const json::value data = data_of(report.html(Tally{plan}, nullptr));
  BOOST_TEST(data.at("matches").as_object().size() == ReportPage::max_rounds / 100 + 1);
  BOOST_TEST(data.at_pointer("/matches/399/seats/1/name") == "</script><!--");
}

BOOST_AUTO_TEST_CASE(a_reports_sample_has_the_rare_losses_and_forfeits) {
  plan = plan_for(2, 2, 1000);
  plan.rules = {.lives = 100, .rounds = 100};
  const Schedule schedule{plan};
  ReportPage report{plan.rules};
  for (std::uint64_t number = 0; number < 1000; ++number) {
    const bool is_upset = number == 500 || number == 900;
    const std::vector losers(100, is_upset ? BotId{0} : BotId{1});
    MatchRecord match = lost_by(plan, fixture_of(schedule, number), losers, 0);
    if (number == 700) match.verdicts[9].reason = Reason::late;
    report.offer(match);
  }
  const json::object held = data_of(report.html(Tally{plan}, nullptr)).at("matches").as_object();
  BOOST_TEST(held.size() == ReportPage::max_rounds / 100);
  for (const char* number : {"500", "700", "900"}) BOOST_TEST(held.contains(number), number);
}

BOOST_AUTO_TEST_CASE(no_name_becomes_a_formula_in_a_spreadsheet) {
  const auto cell_for = [&](const char* name) {
    plan.entrants[0].name = name;
    const std::string line = job_csv(plan, {});
    return line.substr(0, line.find(",0,correct"));
  };
  BOOST_TEST(cell_for("random-2") == "random-2");
  BOOST_TEST(cell_for("=1+1") == "'=1+1");
  BOOST_TEST(cell_for(" @SUM(A1)") == " '@SUM(A1)");
  BOOST_TEST(cell_for("\t-1\n") == R"(\x09-1\x0a)");
  BOOST_TEST(cell_for(R"(a;"+1)") == R"("a;""'+1")");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
