#include <boost/test/unit_test.hpp>
#include <ghost/ghost.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::api {
namespace {

using test::contains;
using test::refusal_of;

const std::vector<std::string> words{"ghost", "host", "hotel"};

}  // namespace

BOOST_AUTO_TEST_SUITE(public_interface)

BOOST_AUTO_TEST_CASE(a_solver_follows_its_own_changes_and_outlives_its_game) {
  Solver solver{Game{words}};
  BOOST_TEST(solver.letters("ho") == "st");
  BOOST_TEST(solver.safe_letters("ho") == "s");
  solver.ban("host");
  solver.allow("hobo");
  BOOST_TEST(solver.safe_letters("ho") == "b");
  BOOST_TEST(solver.is_word("hobo"));
  BOOST_TEST(solver.safe_letters("xyz").empty());
  BOOST_TEST(Solver(Game{words, {.players = 3}}).safe_letters("ho") == "st");
}

BOOST_AUTO_TEST_CASE(a_caller_plays_against_a_bot) {
  const Game game{words, {.lives = 2}};
  const Bot bot{game, "minimax"};
  Match match{game, {nullptr, &bot}};
  match.add('x');
  BOOST_TEST(match.is_challenged());
  match.name_word("");
  BOOST_TEST(match.lives(0) == 1);
  match.add('h');
  BOOST_TEST(match.sequence() == "ho");
  BOOST_TEST(match.asked() == 0);
  match.challenge();
  BOOST_TEST(match.finished());
  BOOST_TEST(match.place(1) == 1);
  BOOST_TEST(refusal_of([&] { match.add('a'); }) == "the match is finished");
}

BOOST_AUTO_TEST_CASE(a_variant_in_another_alphabet_is_solved_and_refereed) {
  const Game game{{"niño", "sueño"}, {}, {{"variant", "superghost"}, {"alphabet", "es"}}};
  const Solver solver{game};
  BOOST_TEST((solver.moves("ño") == std::vector<std::string>{"eño", "iño"}));
  BOOST_TEST(solver.safe_moves("ño") == std::vector<std::string>{"iño"});
  BOOST_TEST(solver.letters("o") == "ñ");

  Match match{game, {nullptr, nullptr}};
  for (const char* move : {"ñ", "o", "iño"}) match.play(move);
  BOOST_TEST(match.sequence() == "iño");
  match.challenge();
  match.name_word("niño");
  BOOST_TEST(match.lives(1) == 4);

  BOOST_TEST(refusal_of([&] {
               Bot{game, "contest"};
             }).starts_with("the strategy contest plays only ghost"));
}

BOOST_AUTO_TEST_CASE(every_strategy_plays_a_match_out) {
  const Game game{words, {.players = 3, .rounds = 4}};
  for (const std::string& strategy : Bot::strategies()) {
    const Bot bot{game, strategy};
    BOOST_TEST(Match(game, {&bot, &bot, &bot}).rounds_played() == 4);
  }
}

BOOST_AUTO_TEST_CASE(rules_can_be_set_by_name_and_have_the_limits_of_the_flags) {
  BOOST_TEST(Solver(Game{words}).is_word("host"));
  BOOST_TEST(!Solver(Game{words, {}, {{"min-length", "5"}}}).is_word("host"));
  BOOST_TEST(contains(refusal_of([] { Game(words, {}, {{"colour", "red"}}); }), "is not a rule"));
  BOOST_TEST(contains(refusal_of([] { Game(words, {.opening = 64}); }), "from 0 to 63"));
}

BOOST_AUTO_TEST_CASE(ciphers_are_solved) {
  const CipherSolver solver{words};
  BOOST_TEST(solver.decipher("hgost gost").readings == std::vector<std::string>{"ghost host"});
  BOOST_TEST((solver.decipher("abcde", Key::any).verdict == CipherVerdict::ambiguous));
  BOOST_TEST((solver.decipher("aaaa").verdict == CipherVerdict::none));
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_with_its_cause) {
  const Game game{words};
  const Bot stranger{Game{words}, "random"};
  BOOST_TEST(contains(refusal_of([] { Game({"Ghost"}); }), "'Ghost' is not up to 64 letters"));
  BOOST_TEST(contains(refusal_of([] { Game(words, {.players = 65}); }), "players: 65"));
  BOOST_TEST(contains(refusal_of([&] { Solver{game}.letters("G"); }), "letters a-z"));
  BOOST_TEST(contains(refusal_of([&] { Bot(game, "oracle"); }), "'oracle' is not one of"));
  BOOST_TEST(contains(refusal_of([&] { Match(game, {nullptr}); }), "a seat for each player"));
  BOOST_TEST(contains(refusal_of([&] { Match(game, {nullptr, &stranger}); }), "another game"));
  BOOST_TEST(contains(refusal_of([&] { Match(game, {nullptr, nullptr}).lives(2); }), "seat: 2"));
  BOOST_TEST(contains(refusal_of([] { CipherSolver{words}.decipher("A."); }), "single spaces"));
}

BOOST_AUTO_TEST_CASE(a_list_is_read_in_an_alphabet_without_folding) {
  const test::TempFolder folder;
  const std::string path = folder.write("list", "oso\nñu\ncafé\nnube\nEspaña\n");
  BOOST_TEST(read_words(path) == (std::vector<std::string>{"nube", "oso"}));
  BOOST_TEST(read_words(path, "es") == (std::vector<std::string>{"nube", "ñu", "oso"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::api
