// A champion that starts a tournament with what it has learned.

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_SUITE(a_seated_memory)

BOOST_AUTO_TEST_CASE(it_is_used_over_either_transport_and_left_as_it_was) {
  const TempFolder folder;
  const std::string path = folder.path("memory");
  // The opener wins with PLEA, which the champion's own list lacks.
  const std::string ours = folder.write("ours.txt", "ghost\n");
  const std::string game =
      "ghost-sim run --json --seed 1 --rounds 1 --dictionary private --words " +
      folder.write("all.txt", "ghost\nplea\n");
  const auto wins = [&](const std::string& flags, const std::string& bot) {
    return number_at(json_of(run(command(game + flags, {bot, "--bot", "minimax"}))),
                     "/bots/0/wins");
  };
  wins(" --matches 50 --bot-command",
       program_file("ghost-bot").string() + " play --once --words " + ours + " --memory " + path);
  const std::string learned = read_file(path);

  for (const std::string transport : {"direct", "tcp"}) {
    const std::string flags = " --matches 1 --transport " + transport + " --bot";
    BOOST_TEST(wins(flags, "champion,words=" + ours) == 0);
    BOOST_TEST(wins(flags, fmt::format("champion,words={},memory={}", ours, path)) == 1);
  }
  BOOST_TEST(read_file(path) == learned);
}

BOOST_AUTO_TEST_CASE(one_that_cannot_be_used_is_refused_before_any_bot_starts) {
  const TempFolder folder;
  const std::string words = write_short_list(folder);
  for (const auto& [spec, cause] :
       {std::pair{"champion,memory=" + folder.path("missing"), "missing"},
        {"champion,memory=" + words, "is not a champion's memory"},
        {"minimax,memory=" + words, "has no memory"}}) {
    const ProgramResult outcome = run(command("ghost-sim run --bot random --bot", {spec}));
    BOOST_TEST((outcome.status == 2 && contains(outcome.err, cause)), outcome.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
