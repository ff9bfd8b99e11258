#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>
#include <unistd.h>

#include "server_sim/results/results.hpp"
#include "server_sim/web/html.hpp"
#include "server_sim/web/live_page.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/process.hpp"

namespace ghost::sim {
namespace {

using test::contains;

const std::string markup = R"(</script><img src=x onerror="a\b">)";
const std::string markup_as_text = R"(>&lt;/script&gt;&lt;img src=x onerror="a\b"&gt;<)";

struct BrowserFixture {
  test::TempFolder folder;
  TournamentPlan plan = plan_for(3, 2, 4);
  Game game{plan.rules, seven_words()};
  std::vector<MatchRecord> matches = haphazard_matches(plan);

  BrowserFixture() {
    plan.entrants[0].name = markup;
    Referee referee{game, 0};
    for (const char letter : {'h', 'o', 's', 'x'}) referee.play(Move::add(letter));
    referee.play(Move::challenge());
    referee.name_word("");
    matches[0] = {matches[0].fixture, referee.verdicts()};
  }

  /// What a page has drawn once its scripts have run for a while.
  std::string drawn(const std::string& url) const {
    test::Words command{"chromium",
                        "--headless",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--enable-logging=stderr",
                        "--user-data-dir=" + folder.path("profile"),
                        "--virtual-time-budget=1000",
                        "--dump-dom",
                        url};
    if (geteuid() == 0) command.emplace_back("--no-sandbox");
    const test::Outcome outcome = test::run(command);
    BOOST_TEST(outcome.err.find(":CONSOLE") == std::string::npos, outcome.err);
    const std::size_t start = outcome.out.find("<body>");
    BOOST_REQUIRE_MESSAGE(start != std::string::npos, outcome.err);
    std::string body = outcome.out.substr(start, outcome.out.find("<script id=") - start);
    BOOST_TEST(contains(body, markup_as_text));
    return body;
  }
};

void check_tournament(const std::string& page) {
  BOOST_TEST(contains(page, "12 of 12 matches played"));
  BOOST_TEST(contains(page, R"(<section id="cross">)"));
  BOOST_TEST(contains(page, R"(<section id="times">)"));
  BOOST_TEST(contains(page, " adds X"));
  BOOST_TEST(contains(page, R"(class="tile bluff")"));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(browser, BrowserFixture)

BOOST_AUTO_TEST_CASE(the_live_page_follows_a_tournament) {
  LivePage live{"127.0.0.1", 0};
  LiveStatus status{.bots = {{markup, true}, {"b1", false}}, .awaited = 1, .links = LinkCounts{}};
  live.show(status, nullptr);
  BOOST_TEST(contains(drawn(live.url()), "Waiting for 1 more bot<"));

  live.begin(plan, game, "");
  Tally tally{plan};
  for (const MatchRecord& match : matches) {
    tally.add(match);
    live.add(match);
  }
  Referee referee{game, 0};
  referee.play(Move::add('q'));
  status.running = {{matches[3].fixture, referee.scoreboard(), referee.round(), referee.asked()}};
  live.show(status, &tally);
  const std::string page = drawn(live.url() + "#match=0&step=3");
  check_tournament(page);
  BOOST_TEST(contains(page, ">q</span>"));
  BOOST_TEST(contains(page, "chip away"));
  BOOST_TEST(contains(drawn(live.url()), "Replay · match 11 · round 1"));

  const test::Outcome check =
      test::run({"promtool", "check", "metrics"}, test::http_get(live.port(), "/metrics"));
  BOOST_TEST(check.status == 0, check.out << check.err);
}

BOOST_AUTO_TEST_CASE(a_variants_letters_are_drawn_where_they_were_put) {
  plan.rules.variant = variants[2];
  plan.rules.alphabet = Alphabet{"uk"};
  const Game variant{plan.rules, WordList{{"cbad"}, plan.rules.alphabet}};
  Referee referee{variant, 0};
  for (const Move move : {Move::add('b'), Move::insert('a', 1), Move::add('d').after_reversing()}) {
    referee.play(move);
  }
  while (!referee.finished()) referee.forfeit(Reason::late);
  LivePage live{"127.0.0.1", 0};
  live.begin(plan, variant, "");
  live.add({matches[0].fixture, referee.verdicts()});
  const Tally tally{plan};
  live.show({}, &tally);
  const std::string page = drawn(live.url() + "#match=0&step=2");
  BOOST_TEST(contains(page, "Superduperghost · alphabet uk"));
  BOOST_TEST(contains(page, "reverses the letters and adds Г"));
  BOOST_TEST(page.find(">б</span>") < page.find(">а</span>"));
  BOOST_TEST(page.find(">а</span>") < page.find(">г</span>"));
}

BOOST_AUTO_TEST_CASE(promtool_accepts_the_bots_metrics) {
  test::Process server{{"ghost-sim", "serve", "--listen", ":0", "--db", folder.path("club.db")}};
  test::Process bot{
      {"ghost-bot", "play", "--server", server.await_log("listening on "), "--http", "0"}};
  const auto port = static_cast<std::uint16_t>(std::stoi(bot.await_log("at http://127.0.0.1:")));
  const std::string metrics = test::http_get(port, "/metrics");
  BOOST_TEST(contains(metrics, "ghost_bot_connected"));
  const test::Outcome check = test::run({"promtool", "check", "metrics"}, metrics);
  BOOST_TEST(check.status == 0, check.out << check.err);
}

BOOST_AUTO_TEST_CASE(a_report_needs_no_server) {
  const std::string database = folder.path("club.db");
  Results results{plan, seven_words(), ResultsFile{database, OpenMode::create}};
  for (const MatchRecord& match : matches) results.add(match);
  results.close();
  const std::string file = folder.path("club.html");
  BOOST_TEST(test::run({"ghost-sim", "report", database, "--html", file}).status == 0);
  check_tournament(drawn("file://" + file + "#match=0&step=3"));
  BOOST_TEST(
      contains(drawn("file://" + file + "#match=0&step=6"), "was challenged and had no word."));
}

BOOST_AUTO_TEST_CASE(a_load_report_has_its_three_charts) {
  boost::json::value report = boost::json::parse(R"({
    "sent": 1000, "answered": 990, "timed_out": 10, "illegal": 0, "achieved_rate": 495,
    "target_rate": 500, "latency_us": {"p50": 99, "p90": 200, "p99": 900, "p999": 1500, "max": 1500},
    "percentiles": {"latency": [[0, 0], [50, 99], [100, 1500]], "floor": [[0, 50], [100, 50]]},
    "timeline": [{"second": 0, "answered": 990, "timed_out": 0, "p50": 99, "p99": 900, "max": 1500},
                 {"second": 1, "answered": 0, "timed_out": 10, "p50": 0, "p99": 0, "max": 0}],
    "sweep": [{"rate": 500, "achieved_rate": 495, "p50": 99, "p99": 900, "held": true},
              {"rate": 900, "achieved_rate": 600, "p50": 4e5, "p99": 2e6, "held": false}]})");
  report.as_object()["title"] = markup;
  const std::string page =
      drawn("file://" + folder.write("load.html", html_of(Page::load, report.as_object())));
  BOOST_TEST(contains(page, "495 of 500"));
  BOOST_TEST(contains(page, "latency: 1.5 ms"));
  BOOST_TEST(contains(page, "requests timed out"));
  BOOST_TEST(contains(page, "The highest rate held was 500."));
  BOOST_TEST(page.find("NaN") == std::string::npos);
  BOOST_TEST(page.find("Infinity") == std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
