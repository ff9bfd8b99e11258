#include "bot/person/page_view.hpp"

#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/strategy/baseline/baselines.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// The test is both the server and the person's page.
struct SeatedPerson {
  explicit SeatedPerson(cli::Coaching coaching = cli::Coaching::hints)
      : server{unused,
               {.name = "me",
                .external_player =
                    bot::PersonSeat::factory(std::make_shared<bot::PageView>(page), coaching)}} {
    server.welcome();
    server.start_tournament();
    BOOST_REQUIRE(server.heard().at(0).has_ready());
  }

  void type(const std::string& line) {
    server.session.on_bytes(page, line + '\n', server.host.time);
    server.host.run_tasks();
    server.wait(0s);
  }
  void ask(std::uint64_t id, std::string_view sequence, Question question = Question::move) {
    server.send(ScriptedServer::request(id, sequence, question));
  }
  /// A part of the latest table, or null.
  boost::json::value shown(std::string_view pointer) {
    server.host.run_tasks();
    server.wait(30ms);
    const std::size_t start = page.tape.rfind("table {") + 6;
    const boost::json::value table =
        boost::json::parse(page.tape.substr(start, page.tape.find('\n', start) - start));
    boost::system::error_code missing;
    const boost::json::value* found = table.find_pointer(pointer, missing);
    return found != nullptr ? *found : nullptr;
  }
  std::string shown_text(std::string_view pointer) {
    return std::string{shown(pointer).as_string()};
  }

  RecordingLink page;
  BaselineStrategy unused{Baseline::minimax};
  ScriptedServer server;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(a_person_at_a_page, SeatedPerson)

BOOST_AUTO_TEST_CASE(a_match_is_asked_for_once_and_again_on_a_new_link) {
  server.wait(1s);
  BOOST_TEST(server.heard().empty());
  type("play the champion");
  type("play the champion");
  const auto asked = server.heard();
  BOOST_REQUIRE(asked.size() == 1U);
  BOOST_TEST(asked[0].match_request().opponent() == "the champion");
  BOOST_TEST(shown("/is_waiting") == true);

  server.reconnect();
  server.wait(0s);
  BOOST_TEST(server.heard().at(0).has_match_request());
  server.send(ScriptedServer::match_start(1));
  type("play");
  BOOST_TEST(shown("/is_waiting") == false);
  BOOST_TEST(server.heard().empty());
}

BOOST_AUTO_TEST_CASE(an_illegal_answer_is_refused_and_costs_nothing) {
  server.send(ScriptedServer::match_start(1));
  ask(5, "gh");
  for (const char* line : {"answer 5 7", "answer 5", "answer 5 \xff", "answer", "o", ""})
    type(line);
  BOOST_TEST(server.heard().empty());
  BOOST_TEST(shown_text("/match/turn/remark") ==
             "That is not a move here. You may add a letter at the end.");
  type("answer 5 GHO");
  const v1::Reply reply = server.heard().at(0).reply();
  BOOST_TEST((reply.id() == 5 && reply.text() == "o" && !reply.by_substitute()));
}

BOOST_AUTO_TEST_CASE(a_substitute_answers_in_time_and_the_late_answer_is_dropped) {
  server.send(ScriptedServer::match_start(1));
  ask(5, "gh");
  server.wait(900ms);
  BOOST_TEST(server.heard().empty());
  server.wait(99ms);
  const v1::Reply reply = server.heard().at(0).reply();
  BOOST_TEST((reply.id() == 5 && reply.text() == "o" && reply.by_substitute()));

  ask(6, "ghos");
  type("answer 5 x");
  BOOST_TEST(server.heard().empty());
  BOOST_TEST(shown("/match/turn/tiles/2/by_substitute") == true);
  BOOST_TEST(shown("/match/turn/tiles/0/by_substitute") == false);
}

BOOST_AUTO_TEST_CASE(a_page_that_opens_again_gets_the_question_with_the_time_that_is_left) {
  server.send(ScriptedServer::match_start(1));
  ask(5, "gho", Question::word);
  server.wait(400ms);
  page.tape.clear();
  type("sync");
  BOOST_TEST(contains(page.tape, R"("time_ms":550)"));
  BOOST_TEST(shown_text("/rules/variant") == "ghost");
  BOOST_TEST(shown_text("/match/turn/question") == "5");
  type("answer 5");
  const v1::Reply reply = server.heard().at(0).reply();
  BOOST_TEST((reply.action() == v1::Reply::ACTION_WORD && reply.text().empty()));
}

BOOST_AUTO_TEST_CASE(a_lost_link_to_the_server_loses_nothing_of_the_match) {
  server.send(ScriptedServer::match_start(1));
  const v1::ServerMessage verdict = ScriptedServer::verdict(0, "gn", 1, Reason::late);
  server.send(verdict);
  ask(5, "gh");
  server.reconnect();
  BOOST_TEST(shown("/match/is_live") == false);
  server.send(ScriptedServer::match_start(1, 1));
  server.send(verdict);
  ask(5, "gh");
  BOOST_TEST(shown("/match/rounds").as_array().size() == 1U);
  BOOST_TEST(shown("/match/seats/1/lives") == 99);
  type("answer 5 o");
  BOOST_TEST(server.heard().at(0).reply().text() == "o");
}

BOOST_AUTO_TEST_CASE(a_match_that_a_restarted_server_plays_again_starts_afresh) {
  server.send(ScriptedServer::match_start(1));
  server.send(ScriptedServer::verdict(0, "gn", 1, Reason::late));
  server.reconnect();
  server.send(ScriptedServer::match_start(1));
  BOOST_TEST(shown("/match/seats/1/lives") == 100);
}

BOOST_AUTO_TEST_CASE(the_others_turns_are_shown) {
  server.send(ScriptedServer::match_start(1));
  v1::ServerMessage message;
  *message.mutable_turn()->mutable_request() = ScriptedServer::request(0, "g").request();
  for (const std::uint32_t seat : {1U, 2U, 1000U}) {
    message.mutable_turn()->set_seat(seat);
    server.send(message);
    BOOST_TEST(shown("/match/turn/asked") == 1);
  }
  BOOST_TEST(shown("/match/turn/tiles/0/seat") == 0);
  BOOST_TEST(shown("/match/turn/question").is_null());
}

BOOST_AUTO_TEST_CASE(the_host_decides_on_hints_and_reviews) {
  using enum cli::Coaching;
  for (const cli::Coaching coaching : {off, reviews, hints}) {
    SeatedPerson person{coaching};
    person.server.send(ScriptedServer::match_start(1));
    person.ask(5, "gn");
    person.type("hint 5");
    BOOST_TEST(person.shown_text("/match/turn/remark") ==
               (coaching == hints ? "Safe moves: A." : ""));
    person.server.send(ScriptedServer::verdict(0, "gnx", 0, Reason::no_word));
    BOOST_TEST(person.shown("/match/rounds/0/hinted") == (coaching == hints));
    BOOST_TEST(person.shown_text("/match/rounds/0/review") ==
               (coaching == off ? "" : "At GN, X lost the round; A was safe."));
  }
}

BOOST_AUTO_TEST_CASE(a_new_visitor_sees_nothing_of_the_last_ones_match) {
  server.send(ScriptedServer::match_start(1));
  ask(5, "gh");
  type("reset");
  BOOST_TEST(server.heard().at(0).reply().by_substitute());
  BOOST_TEST(shown("/match").is_null());
  type("play");
  BOOST_TEST(server.heard().empty());
  for (int round = 0; round < 100; ++round)
    server.send(ScriptedServer::verdict(round, "gn", 1, Reason::late));
  server.wait(0s);
  BOOST_TEST(server.heard().at(0).has_match_request());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
