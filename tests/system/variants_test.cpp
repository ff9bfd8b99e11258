// Every game through the real programs, in an alphabet of more than 32 letters.
#include <boost/test/unit_test.hpp>

#include "engine/variants/variant.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct PolishList {
  Words sim(const std::string& line, Words more = {}) const {
    more.insert(more.end(), {"--words", words, "--alphabet", "pl", "--json", "--move-time", "1m"});
    return command("ghost-sim " + line, more);
  }

  TempFolder folder;
  std::string words =
      folder.write("words.txt",
                   "żółw\nżółty\nźródło\nźrebię\nłódka\nłąka\nmąka\nksiążka\nksiężyc\nróża\nróżowy"
                   "\nwęże\nzięba\n"
                   "gałąź\nkoło\nokoło\nśnieg\nćwierć\nkońce\nżaba\nbaza\nwiza\nwieża\nżyzny\n");
  std::string line_bot = "python3 " + source_file("proto/example/variant_bot.py").string();
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(variants_and_alphabets, PolishList)

BOOST_AUTO_TEST_CASE(each_game_is_the_same_on_both_transports_and_in_the_database) {
  for (const Variant& variant : variants) {
    const std::string name{variant.name};
    const std::string database = folder.path(name + ".db");
    const std::string line =
        "run --seed 7 --matches 3 --bot minimax --bot random --bot casual --players 3 --lives 2 "
        "--opening 2 --no-repeats --allow ŻUŻEL --ban żółw --variant " +
        name;
    const auto tcp = json_of(run(sim(line, {"--db", database})));
    const auto direct = json_of(run(sim(line + " --transport direct")));
    const auto stored = json_of(run({"ghost-sim", "report", database, "--json"}));
    BOOST_TEST(tcp.at("digest") == direct.at("digest"), name);
    BOOST_TEST(tcp.at("digest") == stored.at("digest"), name);
    for (const auto& bot : tcp.at("bots").as_array()) BOOST_TEST(bot.at("forfeits") == 0, name);
    BOOST_TEST(contains(run({"ghost-sim", "report", database}).out, "allowed-words=żużel"));

    const auto replay = json_of(
        run(command("ghost-sim check --match 1 --bot minimax --json --replay", {database})));
    BOOST_TEST(number_at(replay, "/counts/same") > 0, name);
    BOOST_TEST(number_at(replay, "/counts/differs") + number_at(replay, "/counts/unsafe") == 0,
               name);
  }
}

BOOST_AUTO_TEST_CASE(a_line_bot_and_the_champion_play_each_game_with_their_own_words) {
  for (const Variant& variant : variants) {
    const auto summary =
        json_of(run(sim("run --matches 2 --bot champion --dictionary private --variant " +
                            std::string{variant.name},
                        {"--line-bot", line_bot})));
    BOOST_TEST(summary.at("matches") == 2);
    for (const auto& bot : summary.at("bots").as_array()) {
      BOOST_TEST(bot.at("forfeits") == 0, variant.name);
    }
  }
}

BOOST_AUTO_TEST_CASE(check_and_load_use_the_game_that_they_are_given) {
  const std::string check = "ghost-sim check --json --move-time 1m --variant spook --alphabet uk";
  const auto passed = json_of(run(command(check, {"--line-bot", line_bot})));
  for (const auto& point : passed.at("points").as_array()) {
    BOOST_TEST(point.at("result") == (point.at("point") == "cipher" ? "skipped" : "ok"), point);
  }
  const ProgramResult plain = run(command(check, {"--bot-command", example_bot()}));
  BOOST_TEST(plain.status == 3);
  BOOST_TEST(contains(
      plain.out, "needs FEATURE_SPOOK; the alphabet is not a-z, which needs FEATURE_ALPHABET"));

  const ProgramResult load = run(sim(
      "load --variant xghost --concurrency 1 --duration 200ms --warm-up 0 --threshold illegal<1"));
  BOOST_TEST(load.status == 0, load.out << load.err);
}

BOOST_AUTO_TEST_CASE(contest_is_refused_in_a_variant) {
  for (const char* line :
       {"run --bot contest --bot random", "run --bot contest --bot random --transport direct",
        "load --bot contest", "check --bot contest"}) {
    const ProgramResult outcome =
        run(command("ghost-sim " + std::string{line}, {"--variant", "spook"}));
    BOOST_TEST(outcome.status == 2, line);
    BOOST_TEST(contains(outcome.err, "contest plays only ghost, not spook"), outcome.err);
  }
}

BOOST_AUTO_TEST_CASE(cipher_jobs_are_refused_in_another_alphabet) {
  for (const char* line :
       {"run --bot random --bot minimax --cipher-jobs 1", "load --mix move=9,cipher=1"}) {
    const ProgramResult outcome = run(sim(line));
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.err, "ciphers are in a-z only"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
