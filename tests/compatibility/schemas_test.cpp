// The databases of schemas 2 to 5 still open, whole, and go on.

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {
namespace {

/// Works on a copy, because opening a database may write to it.
struct EarlierSchemas {
  EarlierSchemas() {
    std::filesystem::copy(source_file("tests/compatibility/release-5f95a7b"), folder.path());
  }

  boost::json::value simulate(const std::string& line, const std::string& name) const {
    return json_of(run(command("ghost-sim " + line + " --json --db",
                               {folder.path(name + ".sqlite"), "--words",
                                source_file("tests/compatibility/release-1.0/words.txt")})));
  }
  std::string rounds_in(const std::string& name) const {
    return run({"ghost-sim", "report", folder.path(name + ".sqlite"), "--csv", "rounds"}).out;
  }
  /// Whether the file still has every round that its own release read from it.
  bool keeps_rounds(const std::string& name) const {
    return rounds_in(name).starts_with(read_file(folder.path(name + ".csv")));
  }

  TempFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(earlier_schemas, EarlierSchemas)

BOOST_AUTO_TEST_CASE(each_gives_the_rounds_that_it_gave) {
  for (const std::string name : {"schema-2", "schema-3", "schema-4-ladder", "schema-4-record",
                                 "schema-4-shard", "schema-5"}) {
    BOOST_TEST(rounds_in(name) == read_file(folder.path(name + ".csv")), name);
  }
}

// The digests are those of that commit's unbroken runs, in which each table had its own deals.
BOOST_AUTO_TEST_CASE(a_tournament_goes_on_with_the_deals_that_it_began_with) {
  const std::string bots =
      "run --resume --transport direct --lives 2 --opening 1 --bot minimax --bot random --bot "
      "random ";
  BOOST_TEST(simulate(bots + "--bot contest --players 3 --matches 6", "schema-2").at("digest") ==
             "f276d197cf226b3a");
  BOOST_TEST(simulate(bots + "--variant superghost --matches 6", "schema-3").at("digest") ==
             "d3fbfc551e689b9b");
  BOOST_TEST(simulate(bots + "--shard 1/2 --matches 8", "schema-4-shard").at("digest") ==
             "138849c6eda8f827");
  for (const char* name : {"schema-2", "schema-3", "schema-4-shard"})
    BOOST_TEST(keeps_rounds(name), name);
}

BOOST_AUTO_TEST_CASE(a_ladder_adds_up_its_matches_again_and_goes_on) {
  const std::int64_t before = stored_matches(folder.path("schema-4-ladder.sqlite"));
  const auto summary =
      simulate("ladder --lives 2 --bot minimax --bot random --duration 200ms", "schema-4-ladder");
  BOOST_TEST(summary.at("matches").as_int64() ==
             stored_matches(folder.path("schema-4-ladder.sqlite")));
  BOOST_TEST((summary.at("matches").as_int64() > before && keeps_rounds("schema-4-ladder")));
  BOOST_TEST(summary.at("bots").as_array().size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_substitutes_moves_are_still_counted) {
  const auto summary =
      json_of(run({"ghost-sim", "report", folder.path("schema-5.sqlite"), "--json"}));
  BOOST_TEST(number_at(summary, "/bots/0/substitute_moves") == 8);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
