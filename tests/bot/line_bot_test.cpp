#include "bot/line_bot/line_bot.hpp"

#include <boost/test/unit_test.hpp>

#include "bot/line_bot/line_protocol.hpp"
#include "common/text/notation.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// The test is both the server and the line bot's program.
struct LineBotSession {
  bot::LineProgram line_program() {
    return {[this](std::string_view text) -> net::Link& {
              words = text;
              return programs.emplace_back();
            },
            [this](std::string_view remark) { remarks.append(remark).push_back('|'); }};
  }
  void print(std::string_view bytes) {
    server.session.on_bytes(programs.back(), bytes, server.host.time);
  }
  std::string read() { return std::exchange(programs.back().tape, {}); }

  void get_ready(std::string_view answer = "ok\n") {
    server.welcome();
    server.start_tournament();
    start_line = read();
    BOOST_REQUIRE(server.heard().empty());
    print(answer);
    BOOST_REQUIRE(server.heard().at(0).has_ready());
  }
  void start_match(v1::MatchStart start = {}) {
    start.set_match_id(1);
    start.set_seed(77);
    for (const char* name : {"me", "Zoë, 100%="}) start.add_names(name);
    v1::ServerMessage message;
    *message.mutable_match_start() = start;
    server.send(message);
  }
  v1::Reply reply_after(std::string_view printed) {
    print(printed);
    const auto heard = server.heard();
    return heard.at(heard.size() - 1).reply();
  }

  std::list<RecordingLink> programs;
  std::string words;
  std::string start_line;
  std::string remarks;
  BaselineStrategy unused{Baseline::minimax};
  ScriptedServer server{unused,
                        {.name = "me", .external_player = bot::LineBot::factory(line_program())}};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(line_bots, LineBotSession)

BOOST_AUTO_TEST_CASE(the_lines_are_as_documented) {
  get_ready("Verdicts\r\n");
  BOOST_TEST(words == few_words().text());
  BOOST_TEST(
      start_line ==
      "start - variant=ghost alphabet=abcdefghijklmnopqrstuvwxyz players=2 lives=100 rounds=0 "
      "min_length=4 opening=0 completion=called dictionary=open no_repeats=false time_ms=1000\n");
  v1::MatchStart start;
  for (const char* word : {"gnome", "ghost", "abc", "both"}) start.add_allowed_words(word);
  for (const char* word : {"gnat", "zebra", "both"}) start.add_banned_words(word);
  start_match(start);

  server.send(ScriptedServer::request(1, ""));
  BOOST_TEST(read() ==
             "move - match=1 round=0 seat=0 players=2 seed=77 lives=100,100 opener=0 "
             "names=me,Zo%C3%AB%2C%20100%25%3D allow=gnome ban=gnat time_ms=950\n");
  print("# thinking\n G");
  BOOST_TEST(reply_after(" \r\n").text() == "g");
  BOOST_TEST(remarks == "# thinking|");

  server.send(ScriptedServer::request(2, "g", Question::word));
  BOOST_TEST(read().starts_with("word g match=1 "));
  BOOST_TEST(reply_after("Gnome\n").text() == "gnome");

  Round round = Round::start(Scoreboard{Rules{}}, "");
  round.append("g");
  round.play(Move::challenge());
  v1::ServerMessage end;
  proto::write(Verdict{round, Seat{1}, Reason::failed_challenge, Sequence{"gnome"}}, {},
               *end.mutable_round_end());
  end.mutable_round_end()->set_match_id(1);
  server.send(end);
  BOOST_TEST(read() ==
             "verdict g match=1 round=0 seat=0 loser=1 reason=failed_challenge word=gnome lives=99 "
             "opener=0\n");
}

BOOST_AUTO_TEST_CASE(lines_give_the_score_and_in_a_variant_the_order_of_the_moves) {
  const Rules rules{.players = 3, .lives = 1, .variant = variants[1]};
  const Dictionary dictionary{few_words(), 4};
  const std::array<std::string_view, 3> names{"a", "b", "c"};
  const SharedHouseWords house;
  const MatchSetup setup{rules, dictionary, house, names, Seat{2}, 5};
  MatchView view{setup};
  bot::MatchLines lines{9, setup, view};

  Round round = Round::start(view.scoreboard(), "o");
  for (const Move move : {Move::insert('h', 1), Move::add('x'), Move::challenge()})
    round.play(move);
  const Verdict verdict{round, Seat{1}, Reason::no_word, {}};
  view.apply(verdict);
  BOOST_TEST(lines.verdict(verdict, view).ends_with(" lives=0 opener=0 sequences=o,ho,hox\n"));
  BOOST_TEST(lines.question(Round::start(view.scoreboard(), ""), view.scoreboard())
                 .ends_with(" players_left=2 lives=1,0,1 opener=2 names=a,b,c"));
}

BOOST_AUTO_TEST_CASE(an_answer_is_a_letter_the_new_sequence_or_a_challenge) {
  Round round = Round::start(Scoreboard{Rules{}}, "g");
  BOOST_TEST((parse_answer("!", round, {}) == Reply{Reason::illegal}));
  round.append("h");
  for (const char* line : {"o", " O\r", "gho", "GHO"})
    BOOST_TEST((parse_answer(line, round, {}) == Reply{Move::add('o')}), line);
  BOOST_TEST((parse_answer(" ! ", round, {}) == Reply{Move::challenge()}));
  for (const char* line : {"", "7", "gh", "gh!", "ghos", "xho", "é", "o o"}) {
    BOOST_TEST((parse_answer(line, round, {}) == Reply{Reason::illegal}), line);
  }
  round.play(Move::challenge());
  BOOST_TEST((parse_answer("", round, {}) == Reply{Sequence{}}));
  BOOST_TEST((parse_answer("no idea", round, {}) == Reply{Reason::illegal}));
}

BOOST_AUTO_TEST_CASE(a_late_answer_is_never_taken_for_the_next_question) {
  get_ready();
  start_match();
  server.send(ScriptedServer::request(1, "gn"));
  read();
  server.wait(1100ms);
  server.send(ScriptedServer::request(2, "ab"));
  BOOST_TEST(read() == "");
  BOOST_TEST(reply_after("a\nunasked\n").id() == 1U);
  BOOST_TEST(contains(remarks, "'unasked' was no answer"));
  BOOST_TEST(read().starts_with("move ab "));
  const v1::Reply second = reply_after("l\n");
  BOOST_TEST((second.id() == 2 && second.text() == "l"));
}

BOOST_AUTO_TEST_CASE(nonsense_goes_to_the_server_bounded_and_printable) {
  get_ready();
  start_match();
  server.send(ScriptedServer::request(1, "gn"));
  print("\x1b[2J\xff" + std::string(100'000, 'x') + '\n');
  BOOST_TEST(server.heard().empty());  // the real answer may still come
  server.wait(990ms);
  const v1::Reply reply = server.heard().at(0).reply();
  BOOST_TEST(reply.action() == v1::Reply::ACTION_UNSPECIFIED);
  BOOST_TEST((reply.text().starts_with(R"(\x1b[2J\xffxx)") && reply.text().size() < 300));
}

BOOST_AUTO_TEST_CASE(a_stray_line_before_an_answer_is_skipped_and_reported) {
  get_ready();
  start_match();
  server.send(ScriptedServer::request(1, "gn"));
  print("depth 3\n");
  server.wait(20ms);
  print("a\n");
  const auto heard = server.heard();
  BOOST_TEST(heard.at(0).stray_line().text() == "depth 3");
  BOOST_TEST((heard.at(1).reply().id() == 1 && heard.at(1).reply().text() == "a"));
}

BOOST_AUTO_TEST_CASE(a_line_that_is_not_ended_is_shown) {
  get_ready();
  print("a");
  server.wait(1s);
  BOOST_TEST(contains(remarks, "it has printed 'a' without ending the line"));
}

BOOST_AUTO_TEST_CASE(a_program_that_keeps_failing_loses_its_turn_and_is_given_up_at_last) {
  for (int failure = 1; failure <= 10; ++failure) {
    BOOST_REQUIRE(!server.session.finished());
    get_ready();
    BOOST_TEST(std::ssize(programs) == failure);
    start_match();
    server.send(ScriptedServer::request(failure, "gn"));
    RecordingLink& link = server.link();
    if (failure % 2 == 0) {
      server.session.on_close(programs.back(), {.exit_status = 3}, server.host.time);
      const v1::Reply reply = link.take<v1::BotMessage>().back().reply();
      BOOST_TEST(std::cmp_equal(reply.id(), failure));
      BOOST_TEST(reply.text() == "(nothing: the program exited with status 3)");
      if (failure == 10) break;
      BOOST_TEST(!link.closed);  // that may have been the tournament's last round
      server.send(ScriptedServer::request(99, "gn"));
      BOOST_TEST(link.closed);
    } else {
      server.wait(2900ms);
      BOOST_TEST(!programs.back().closed);
      server.wait(100ms);
      BOOST_TEST(programs.back().closed);
    }
    server.wait(10s);
  }
  BOOST_TEST(contains(server.session.failure().value_or(""), "me exited with status 3"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
