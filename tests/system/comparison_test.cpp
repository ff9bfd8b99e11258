// Tournaments whose tables share their deals: gauntlets, baselines, and runs that are extended.

#include <boost/test/unit_test.hpp>

#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

boost::json::value results_of(const std::string& flags, const Words& more = {}) {
  return json_of(run(command("ghost-sim run --json --seed 1 --opening 2 " + flags, more)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(shared_deals)

BOOST_AUTO_TEST_CASE(identical_entries_get_equal_results) {
  for (const std::string table : {"--format gauntlet", "--format round-robin"}) {
    const auto results = results_of(
        table +
        " --transport direct --matches 30 --bot contest --bot random --bot random --bot random");
    for (const std::string bot : {"/bots/2", "/bots/3"}) {
      BOOST_TEST(results.at_pointer(bot + "/rank") == results.at_pointer("/bots/1/rank"), table);
      BOOST_TEST(results.at_pointer(bot + "/wins") == results.at_pointer("/bots/1/wins"), table);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_bot_that_is_its_own_baseline_differs_by_nothing_on_either_transport) {
  const std::string flags =
      "--bot minimax,knows=0.8 --baseline minimax,knows=0.8 --bot random,knows=0.7 --bot contest "
      "--players 3 --matches 30 --move-time 1m --transport ";
  const auto direct = results_of(flags + "direct");
  BOOST_TEST(number_at(direct, "/comparison/share") > 0);
  BOOST_TEST(number_at(direct, "/comparison/difference") == 0);
  BOOST_TEST(
      (number_at(direct, "/comparison/low") < 0 && number_at(direct, "/comparison/high") > 0));
  BOOST_TEST(number_at(direct, "/matches") == 60);
  BOOST_TEST(results_of(flags + "tcp").at("digest") == direct.at("digest"));
}

BOOST_AUTO_TEST_CASE(a_sequential_test_on_the_paired_difference_finds_the_better_bot) {
  const std::string others = " --bot random --bot random --players 3 --sprt --transport direct";
  const auto better = results_of("--bot minimax --baseline random" + others);
  BOOST_TEST(
      (better.at_pointer("/sprt/decision") == "h1" && number_at(better, "/comparison/low") > 0));
  BOOST_TEST(results_of("--bot random --baseline minimax" + others).at_pointer("/sprt/decision") ==
             "h0");
}

BOOST_AUTO_TEST_CASE(copies_of_a_line_bot_share_its_matches_and_change_no_result) {
  const TempFolder folder;
  // Each process that is asked for a move leaves a file.
  const std::string bot =
      folder.write("bot.sh", "while read -r kind rest; do [ $kind = move ] && : > " +
                                 folder.path("asked.") + "$$; echo e; done\n");
  const std::string flags = "--matches 24 --move-time 1m --cipher-jobs 1 --bot random --copies ";
  const auto one = results_of(flags + "1", {"--line-bot", "sh " + bot});
  const auto three = results_of(flags + "3", {"--line-bot", "sh " + bot});
  BOOST_TEST((three.at("digest") == one.at("digest") && three.at("bots").as_array().size() == 2));
  BOOST_TEST(std::ranges::distance(std::filesystem::directory_iterator{folder.path()}) ==
             1 + 1 + 3);
}

BOOST_AUTO_TEST_CASE(a_baseline_needs_opponents) {
  const ProgramResult outcome = run(command("ghost-sim run --bot minimax --baseline random"));
  BOOST_TEST((outcome.status == 2 && contains(outcome.err, "need 1 other bot")), outcome.err);
}

BOOST_AUTO_TEST_CASE(an_extended_run_ends_like_one_that_was_long_from_the_start) {
  const TempFolder folder;
  const std::string flags =
      "--bot minimax --bot random --bot contest --bot random --players 3 --transport direct "
      "--matches ";
  const Words stored{"--db", folder.path("results.db"), "--resume"};
  for (const char* matches : {"4", "5", "13"}) {
    BOOST_TEST(results_of(flags + matches, stored).at("bots") ==
               results_of(flags + matches).at("bots"));
  }
  BOOST_TEST(results_of(flags + "13", stored).at("digest") ==
             results_of(flags + "13").at("digest"));
  BOOST_TEST(run(command("ghost-sim run --opening 2 " + flags + "12", stored)).status == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
