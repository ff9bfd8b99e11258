#include "bot/person/terminal_view.hpp"

#include <deque>

#include <boost/test/unit_test.hpp>

#include "common/text/notation.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// The test is both the server and the person, whose lines are either already waiting, or typed
/// once something is asked.
struct Person {
  Person() { sit("ghost", "ghost"); }

  std::optional<std::string> read_line() {
    std::deque<std::string>& lines =
        waiting.empty() && screen.ends_with(": ") ? will_type : waiting;
    if (lines.empty()) return std::nullopt;
    std::string line = lines.front();
    lines.pop_front();
    screen += '\n';
    return line;
  }

  void sit(std::string_view variant, std::string_view words) {
    rules.variant = *std::ranges::find(variants, variant, &Variant::name);
    const auto view = std::make_shared<bot::TerminalView>(
        bot::Console{[this](std::string_view text) { screen += text; },
                     [this] { return read_line(); }},
        bot::TerminalView::Quitting{[this] { ++quits; }});
    server.emplace(
        unused, bot::SessionSettings{.name = "me",
                                     .external_player = bot::PersonSeat::factory(view, coaching)});
    proto::write(rules, server->rules);
    std::string text{words};
    std::ranges::replace(text, ' ', '\n');
    text += '\n';
    server->welcome();
    server->start_tournament(text, net::sha256(text));
    server->send(ScriptedServer::match_start(1));
    server->heard();
    rounds = 0;
  }

  /// The round in which the seats have made these sequences in turn. "!" is a challenge.
  Round round_of(std::string_view play, Seat opener = {}) const {
    Round round{.seats = SeatSet::first(2), .number = rounds, .opener = opener};
    for (const std::string_view step : split(play, " ")) {
      round.play(std::get<Move>(parse_answer(step, round, rules)));
    }
    return round;
  }

  void pass(net::Duration span) {
    for (; span > 0s; span -= 10ms) {
      server->host.run_tasks();
      server->wait(10ms);
    }
  }

  /// What the seat answers after `play`, when the person types `lines`.
  std::string answer(std::string_view play, std::deque<std::string> lines) {
    will_type = std::move(lines);
    screen.clear();
    const Round round = round_of(play);
    v1::ServerMessage message = ScriptedServer::request(1, "");
    proto::write(round, rules, *message.mutable_request());
    server->send(message);
    pass(1s);
    return answer_code(proto::read_reply(server->heard().at(0).reply(), round, rules), round,
                       rules);
  }

  /// For a person who is away, `minimax` plays 'g'.
  char letter_played() { return answer("", will_type).at(0); }

  /// What the person is told of a round that it lost.
  std::string told(const Round& round, Reason reason, std::string_view word) {
    screen.clear();
    v1::ServerMessage message;
    proto::write(Verdict{round, Seat{0}, reason, Sequence{word}}, rules,
                 *message.mutable_round_end());
    message.mutable_round_end()->set_match_id(1);
    server->send(message);
    ++rounds;
    pass(20ms);
    return screen;
  }

  std::deque<std::string> waiting;
  std::deque<std::string> will_type;
  std::string screen;
  Rules rules;
  cli::Coaching coaching = cli::Coaching::hints;
  int quits = 0;
  int rounds = 0;
  BaselineStrategy unused{Baseline::minimax};
  std::optional<ScriptedServer> server;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(a_person_at_the_terminal, Person)

BOOST_AUTO_TEST_CASE(may_type_ahead) {
  waiting = {"x", "y"};
  BOOST_TEST(letter_played() == 'x');
  BOOST_TEST(letter_played() == 'y');
}

BOOST_AUTO_TEST_CASE(is_asked_again_after_a_slip) {
  BOOST_TEST(answer("g n", {"7", " X "}) == "x");
  BOOST_TEST(contains(screen, "not a move"));
}

BOOST_AUTO_TEST_CASE(lines_typed_after_the_time_ran_out_are_not_played) {
  BOOST_TEST(letter_played() == 'g');
  waiting = {"x", "y"};
  will_type = {"z"};
  BOOST_TEST(letter_played() == 'z');
  BOOST_TEST(contains(screen, "is not played"));
}

BOOST_AUTO_TEST_CASE(a_late_line_is_not_played_even_if_the_next_turn_has_begun) {
  BOOST_TEST(letter_played() == 'g');
  will_type = {"x", "z", "y"};
  BOOST_TEST(letter_played() == 'z');
  BOOST_TEST(letter_played() == 'y');
}

BOOST_AUTO_TEST_CASE(types_a_letter_or_the_whole_sequence_in_every_variant) {
  for (const auto& [variant, typed, made, prompt] : {std::tuple{"ghost", "ERA", "a", "ER_ "},
                                                     {"superghost", "Ber", "ber", "_ER_ "},
                                                     {"superduperghost", "are", "are", "_ER_ "},
                                                     {"xghost", "ear", "ear", "_ER_ "},
                                                     {"xghost", "a", "era", "_ER_ "},
                                                     {"spook", "rae", "aer", "{ER} "}}) {
    sit(variant, "opera");
    BOOST_TEST(answer("e r", {"xyz", typed}) == made);
    BOOST_TEST(contains(screen, prompt));
    BOOST_TEST(contains(screen, rules.variant.move_phrase));
  }
}

BOOST_AUTO_TEST_CASE(types_the_letters_of_another_alphabet_in_any_form) {
  rules.alphabet = Alphabet{"es"};
  sit("ghost", "niño");
  BOOST_TEST(answer("n i", {"hint", "N\u0303"}) == "ñ");
  BOOST_TEST(contains(screen, "Safe moves: Ñ."));
  BOOST_TEST(answer("n i ñ !", {"n1", "NIÑO"}) == "niño");
  BOOST_TEST(contains(screen, "NIÑ_"));
}

BOOST_AUTO_TEST_CASE(gets_help_and_hints_and_is_asked_again) {
  sit("ghost", "ghost gnat plea");
  BOOST_TEST(answer("", {"?", "HINT", "p"}) == "p");
  BOOST_TEST(contains(screen, "finishes a word of 4 letters"));
  BOOST_TEST(contains(screen, "Safe moves: P.\n"));
  for (const auto& [play, hint] :
       {std::pair{"g h", "No move is safe. These lead to the most words: O."},
        {"g h o s", "Only a bluff"},
        {"g x", "Challenge with !: GX starts no word."},
        {"g n a t", "Challenge with !: GNAT is a word."},
        {"g h o !", "A word that fits: GHOST."},
        {"x !", "No word fits."}}) {
    answer(play, {"hint", "a", "a"});
    BOOST_TEST(contains(screen, hint));
  }
}

BOOST_AUTO_TEST_CASE(a_hint_is_in_the_form_that_the_prompt_asks_for) {
  for (const auto& [variant, hint] :
       {std::pair{"xghost", "Safe moves: PEA PLE.\n"}, {"spook", "Safe moves: A L.\n"}}) {
    sit(variant, "plea");
    answer("e pe", {"hint", "a"});
    BOOST_TEST(contains(screen, hint));
  }
}

BOOST_AUTO_TEST_CASE(is_told_which_rounds_had_a_hint) {
  rules.lives = 2;
  sit("ghost", "ghost");
  answer("", {"hint", "x"});
  Round round = round_of("x !");
  BOOST_TEST(contains(told(round, Reason::no_word, ""), "Round 1 (with a hint): you had no word"));
  round.number = 1;
  BOOST_TEST(contains(told(round, Reason::no_word, ""), "Round 2: you"));
  BOOST_TEST(contains(screen, "Your place: 2. Rounds with a hint: 1.\n"));
}

BOOST_AUTO_TEST_CASE(gets_no_hint_unless_the_host_allows_it) {
  coaching = cli::Coaching::reviews;
  sit("ghost", "plea");
  answer("", {"hint", "x"});
  BOOST_TEST(contains(screen, "Hints are off"));
  BOOST_TEST(!contains(screen, "Safe"));
  BOOST_TEST(contains(told(round_of("x !"), Reason::no_word, ""), "Round 1: "));
}

BOOST_AUTO_TEST_CASE(sees_the_move_that_lost_a_round_and_a_safe_one) {
  rules.lives = 9;
  sit("ghost", "ghost gnat plea");
  BOOST_TEST(contains(told(round_of("g h o s t !"), Reason::completed_word, "ghost"),
                      "At the start, G lost the round; P was safe."));
  // The other seat gave the round back, so the second mistake lost it.
  BOOST_TEST(contains(told(round_of("g n !"), Reason::failed_challenge, "gnat"),
                      "At GN, a challenge lost the round; A was safe."));
  BOOST_TEST(contains(told(round_of("p l e !"), Reason::no_word, ""),
                      "At PLE, giving up lost the round; PLEA was safe."));
  BOOST_TEST(contains(told(round_of("p l e a !", Seat{1}), Reason::completed_word, "plea"),
                      "you had no safe move"));

  sit("superghost", "opera perk");
  BOOST_TEST(contains(told(round_of("k rk erk !", Seat{1}), Reason::failed_challenge, "perk"),
                      "you challenged ERK, which is part of PERK"));
  BOOST_TEST(contains(told(round_of("e er era pera opera !"), Reason::completed_word, "opera"),
                      "At ER, ERA lost the round; ERK was safe."));
}

BOOST_AUTO_TEST_CASE(quits_once_and_is_asked_nothing_more) {
  sit("ghost", "ghost");
  BOOST_TEST(answer("", {"quit", "x"}) == "g");
  BOOST_TEST(answer("g h", {"quit"}) == "o");
  BOOST_TEST((quits == 1 && screen.empty()));
}

BOOST_AUTO_TEST_CASE(may_quit_after_a_missed_turn) {
  letter_played();
  waiting = {"x", "quit"};
  letter_played();
  BOOST_TEST(quits == 1);
}

BOOST_AUTO_TEST_CASE(a_command_is_an_answer_only_where_nothing_else_gives_that_answer) {
  sit("superghost", "hinted quit");
  BOOST_TEST(answer("i in int", {"hint"}) == "hint");
  BOOST_TEST(contains(screen, "type /hint"));
  BOOST_TEST(answer("i in int", {"/hint", "e"}) == "inte");
  BOOST_TEST(contains(screen, "No move is safe"));
  BOOST_TEST(answer("h hi hin", {"hint", "e"}) == "hine");
  BOOST_TEST(answer("u ui !", {"quit"}) == "quit");
  BOOST_TEST(quits == 0);
  answer("u ui !", {"/quit"});
  BOOST_TEST(quits == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
