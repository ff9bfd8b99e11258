// People among bots: their clocks, the moves that are made for them, and their unrated matches.

#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"
#include "tests/server_sim/ladder_server.hpp"
#include "tests/server_sim/scripted_bots.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

v1::BotMessage hello_of_person(const std::string& name) {
  v1::BotMessage message = ScriptedBot::hello(name);
  message.mutable_hello()->add_features(v1::FEATURE_PERSON);
  message.mutable_hello()->add_features(v1::FEATURE_TURNS);
  return message;
}

void play_by_substitute(ScriptedBot& seat, const std::string& letter) {
  v1::BotMessage message;
  v1::Reply& reply = *message.mutable_reply();
  reply.set_id(seat.request().id());
  reply.set_action(v1::Reply::ACTION_LETTER);
  reply.set_text(letter);
  reply.set_by_substitute(true);
  seat.send(message);
}

void ask_for_match(ScriptedBot& seat, const std::string& opponent) {
  v1::BotMessage message;
  message.mutable_match_request()->set_opponent(opponent);
  seat.send(message);
}

/// Ann opens the first match, and the bot the second.
struct PersonAndBot {
  explicit PersonAndBot(net::Duration person_time, std::uint64_t matches = 1)
      : plan{.rules = {.lives = 1},
             .matches_per_table = matches,
             .person_time = person_time,
             .entrants = std::vector<Entrant>(2)} {
    ann.join(hello_of_person("ann"));
    bot.join(ScriptedBot::hello("bot"));
    wait(1ms);
  }
  void wait(net::Duration span) { pass_time(server.lobby, now, span); }

  TournamentPlan plan;
  net::Time now = start_time;
  MemoryRecorder recorder;
  Server server{plan, recorder, {.places = 2, .lobby = {.silence_limit = 1h}}};
  ScriptedBot ann{server.lobby, now};
  ScriptedBot bot{server.lobby, now};
};

}  // namespace

BOOST_AUTO_TEST_SUITE(people)

BOOST_AUTO_TEST_CASE(a_person_gets_longer_only_if_the_host_says_so) {
  BOOST_TEST(PersonAndBot{0s}.ann.request().time_left_us() == 1'000'000U);
  BOOST_TEST(PersonAndBot{30s}.ann.request().time_left_us() == 30'000'000U);
}

BOOST_AUTO_TEST_CASE(a_bots_clock_runs_out_while_a_persons_still_runs) {
  PersonAndBot table{30s, 2};
  BOOST_TEST(table.bot.request().time_left_us() == 1'000'000U);
  table.wait(1s);
  BOOST_REQUIRE(table.recorder.matches.size() == 1U);
  BOOST_TEST((table.recorder.matches.at(1).verdicts.at(0).reason == Reason::late));
  table.wait(28s);
  BOOST_TEST(!table.recorder.has_match(0));
  table.wait(1s);
  BOOST_TEST(table.recorder.has_match(0));
}

BOOST_AUTO_TEST_CASE(a_substitutes_moves_are_marked_for_a_person_and_a_bot_alike) {
  PersonAndBot table{30s};
  table.ann.play("g");
  const v1::Turn turn = table.ann.last(v1::ServerMessage::kTurn).turn();
  BOOST_TEST((turn.seat() == 1 && turn.request().sequence() == "g" && turn.request().id() == 0));
  play_by_substitute(table.bot, "h");
  play_by_substitute(table.ann, "o");
  BOOST_TEST(table.bot.got(v1::ServerMessage::kTurn).empty());
  table.wait(1s);
  BOOST_TEST((table.recorder.matches.at(0).substitutions ==
              std::vector<Substitution>{{.seat = Seat{1}, .round = 0, .turn = 1},
                                        {.seat = Seat{0}, .round = 0, .turn = 2}}));
}

BOOST_AUTO_TEST_CASE(people_who_ask_for_matches_take_turns_to_open) {
  const TournamentPlan plan{.rules = {.lives = 1}, .entrants = std::vector<Entrant>(2)};
  net::Time now = start_time;
  MemoryRecorder recorder;
  Server server{plan, recorder, {.places = 2}};
  std::array people{ScriptedBot{server.lobby, now}, ScriptedBot{server.lobby, now}};
  people[0].join(hello_of_person("ann"));
  people[1].join(hello_of_person("bob"));
  for (sim::Client* client : server.lobby.connected()) client->plays_on_request = true;
  pass_time(server.lobby, now, 1ms);
  Random random{1};
  for (std::uint64_t match = 0; match < 8; ++match) {
    const std::size_t first = random.below(2);
    ask_for_match(people[first], "");
    BOOST_TEST(people[first].got(v1::ServerMessage::kMatchStart).size() == match);
    ask_for_match(people[1 - first], "");
    people[match % 2].play("?");
    BOOST_REQUIRE(recorder.has_match(match));
  }
}

BOOST_AUTO_TEST_CASE(a_visitor_plays_the_chosen_house_bot_and_nothing_is_stored) {
  const TempFolder folder;
  ManualHost host;
  const TournamentPlan plan{
      .rules = {.lives = 1}, .format = Format::ladder, .matches_per_table = 0};
  LadderServer server{plan,
                      folder.path("ladder.db"),
                      {.settled_after = 0, .visitors = 1, .visitor_time = 9s},
                      host};
  ScriptedBot bot{server.lobby, host.time};
  ScriptedBot visitor{server.lobby, host.time};
  bot.join(ScriptedBot::hello("bot"));
  visitor.join(hello_of_person("visitor"));
  const std::vector<sim::Client*> clients = server.lobby.connected();
  clients[1]->plays_on_request = true;
  server.ladder.open({{clients[0], "house"}, {clients[1], "browser"}}, host.time);
  pass_time(server.lobby, host.time, 2s);
  BOOST_TEST(visitor.got(v1::ServerMessage::kMatchStart).empty());

  ask_for_match(visitor, "bot");
  BOOST_TEST(visitor.request().time_left_us() == 9'000'000U);
  ask_for_match(visitor, "bot");
  visitor.play("x");
  BOOST_TEST(bot.request().time_left_us() == 1'000'000U);
  bot.reply(bot.request().id(), v1::Reply::ACTION_CHALLENGE);
  visitor.reply(visitor.request().id(), v1::Reply::ACTION_WORD);
  host.run_tasks();
  BOOST_TEST(visitor.last(v1::ServerMessage::kMatchEnd).match_end().places(0) == 2U);
  BOOST_TEST(bot.got(v1::ServerMessage::kMatchEnd).size() == 1U);
  BOOST_TEST(visitor.got(v1::ServerMessage::kMatchStart).size() == 1U);
  BOOST_TEST(server.results.tally().matches() == 0U);
  BOOST_TEST(server.results.tally().plan().entrants.size() == 1U);

  ask_for_match(visitor, "nobody");
  BOOST_TEST(visitor.last(v1::ServerMessage::kMatchStart).match_start().seat() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
