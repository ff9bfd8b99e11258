#include <csignal>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct ShardedRunFixture {
  TempFolder folder;
  std::string words = write_short_list(folder);
  std::string merged = folder.path("all.db");

  /// Four tables of three seats, each with a short last deal.
  Words tournament(const std::string& options, Words more = {}) const {
    more.insert(more.end(), {"--words", words});
    return command(
        "ghost-sim run --bot minimax --bot contest --bot random --bot random,knows=0.8 --players 3 "
        "--matches 7 --lives 1 --opening 1 --distinct-openings --cipher-jobs 4 --move-time 1m "
        "--cipher-time 1m " +
            options,
        more);
  }
  std::string file(int shard) const { return folder.path(std::to_string(shard) + ".db"); }
  Words shard(int number, const std::string& options) const {
    return tournament("--json " + options,
                      {"--shard", std::to_string(number) + "/3", "--db", file(number)});
  }

  void check_equals_unsharded(const boost::json::value& summary) const {
    const auto whole = json_of(run(tournament("--json --seed 5 --transport direct")));
    for (const char* part : {"/digest", "/complete", "/distinct_matches", "/cross_table", "/seats",
                             "/openings", "/cipher_jobs/correct", "/bots/0/rating",
                             "/bots/1/rating", "/bots/2/rating", "/bots/3/rating"}) {
      BOOST_TEST(summary.at_pointer(part) == whole.at_pointer(part));
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sharded_runs, ShardedRunFixture)

BOOST_AUTO_TEST_CASE(shards_of_both_transports_merge_to_the_unsharded_run_though_one_is_killed) {
  BOOST_TEST(json_of(run(shard(1, "--seed 5"))).at("complete") == true);
  BOOST_TEST(json_of(run(shard(2, "--seed 5 --transport direct"))).at_pointer("/shard/number") ==
             2);
  Process killed{shard(3, "--seed 5 --lag 2ms --concurrency 1")};
  await_stored_matches(killed, file(3), 1);
  killed.signal(SIGKILL);
  killed.finish();
  json_of(run(shard(3, "--resume --transport direct")));

  BOOST_TEST(contains(run({"ghost-sim", "report", file(3)}).out, "This is only shard 3/3"));
  const auto summary =
      json_of(run({"ghost-sim", "merge", merged, file(3), file(1), file(2), file(1), "--json"}));
  check_equals_unsharded(summary);
  BOOST_TEST(json_of(run({"ghost-sim", "report", merged, "--json"})).at("bots") ==
             summary.at("bots"));
}

BOOST_AUTO_TEST_CASE(a_merge_names_what_it_lacks_and_can_be_resumed) {
  json_of(run(shard(2, "--seed 5 --transport direct")));
  const ProgramResult merge = run({"ghost-sim", "merge", merged, file(2), "--json"});
  BOOST_TEST(contains(merge.err, "shards 1/3, 3/3 are missing"));
  BOOST_TEST(serialize(json_of(merge, 1).at("shards")) ==
             R"({"count":3,"missing":[1,3],"unfinished":[],"broken":[]})");
  check_equals_unsharded(
      json_of(run(tournament("--json --resume --transport direct", {"--db", merged}))));
}

BOOST_AUTO_TEST_CASE(shards_that_could_not_be_merged_are_refused) {
  const auto check_refused = [](const Words& line, std::string_view message) {
    const ProgramResult outcome = run(line);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.err, message));
  };
  check_refused(shard(1, ""), "--shard needs --seed");
  check_refused(tournament("--seed 5 --shard 1/3"), "--shard needs --db");
  check_refused(shard(1, "--seed 5 --sprt"), "does not go with --sprt");
  check_refused(tournament("--seed 5 --shard 1/13", {"--db", file(1)}), "use at most 12");
  check_refused(shard(1, "--seed 5 --line-bot false"), "every shard needs the same bots");
  BOOST_TEST(!std::filesystem::exists(file(1)));

  json_of(run(shard(1, "--seed 5 --transport direct")));
  check_refused(tournament("--resume --transport direct --shard 2/3", {"--db", file(1)}),
                "shard was '1/3' and is now '2/3'");
  check_refused({"ghost-sim", "merge", file(1)}, "give a new file and the shards");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
