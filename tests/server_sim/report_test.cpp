#include <algorithm>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "common/text/json_text.hpp"
#include "engine/text/text_file.hpp"
#include "server_sim/results/results.hpp"
#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::sim {
namespace {

using test::contains;

struct ReportFixture {
  test::TempFolder folder;
  std::string path = folder.path("club.db");
  TournamentPlan plan = plan_for(2, 2, 20);

  /// Stores the matches below `end`, and returns their summary.
  boost::json::value store(std::uint64_t end) const {
    Results results{plan, seven_words(), ResultsFile{path, OpenMode::resume}};
    for (const MatchRecord& match : haphazard_matches(plan)) {
      const std::uint64_t number = match.fixture.number;
      if (number < end && !results.has_match(number)) results.add(match);
    }
    return summary_json(results.tally());
  }

  test::ProgramResult report(test::Words options) const {
    options.insert(options.begin(), {"ghost-sim", "report", path});
    return test::run(options);
  }

  std::string refusal(const test::Words& options) const {
    const test::ProgramResult outcome = report(options);
    BOOST_TEST(outcome.status == 2);
    return outcome.err;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(report_command, ReportFixture)

BOOST_AUTO_TEST_CASE(it_agrees_with_the_runner_that_still_has_the_file) {
  const boost::json::value summary = store(15);
  const Results runner{plan, seven_words(), ResultsFile{path, OpenMode::resume}};
  BOOST_TEST(report({"--json"}).out == json_text(summary) + '\n');
  const std::string text = report({}).out;
  BOOST_TEST(contains(text, "unfinished: 15 of 20"));
  BOOST_TEST(contains(text, "Ahead-level-behind"));
}

BOOST_AUTO_TEST_CASE(matches_are_replayed_and_exported) {
  store(20);
  const auto lines = [&](const test::Words& options) {
    return std::ranges::count(report(options).out, '\n');
  };
  BOOST_TEST(contains(report({"--match", "1"}).out, "Match 1: b1 vs b0"));
  BOOST_TEST(contains(report({"--all-matches"}).out, report({"--match", "1", "--json"}).out));
  BOOST_TEST(lines({"--all-matches"}) == 20);
  BOOST_TEST(lines({"--csv", "standings"}) == 1 + 2);
  BOOST_TEST(lines({"--csv", "matches"}) == 1 + 40);
  BOOST_TEST(lines({"--csv", "rounds"}) == 1 + 20);
  BOOST_TEST(lines({"--csv", "cipher-jobs"}) == 1);
}

BOOST_AUTO_TEST_CASE(a_private_tournaments_page_has_no_marks_until_it_is_over) {
  plan.rules.disclosure = Disclosure::withheld;
  for (const std::uint64_t end : {19, 20}) {
    store(end);
    report({"--html", folder.path("club.html")});
    const bool has_marks =
        read_file(folder.path("club.html")).find("\"blunder\":") != std::string::npos;
    BOOST_TEST(has_marks == (end == 20));
  }
}

BOOST_AUTO_TEST_CASE(what_cannot_be_done_is_named) {
  BOOST_TEST(contains(refusal({}), "club.db: cannot be opened: No such file"));
  store(3);
  BOOST_TEST(contains(refusal({"--match", "3"}), "has no finished match 3"));
  BOOST_TEST(contains(refusal({"--html", path}), "would overwrite the database"));
  BOOST_TEST(contains(refusal({"--html", folder.path("no/page")}), "cannot be written"));
  BOOST_TEST(contains(refusal({"--csv", "rounds", "--json"}), "go with no other output"));
  path = folder.path();
  BOOST_TEST(contains(refusal({}), "is not a regular file"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
