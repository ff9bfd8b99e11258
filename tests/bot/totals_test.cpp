// What the bot says of how it went: forfeits, outages, standings, and a server that stays away.
#include <boost/test/unit_test.hpp>

#include "bot/commands/session_report.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// Matches have two lives.
struct ShortMatches {
  ShortMatches() {
    server.rules.set_lives(2);
    server.start_match();
  }
  void end_tournament() {
    v1::ServerMessage message;
    message.mutable_tournament_end();
    server.send(message);
  }
  void send_standings(std::uint64_t matches) {
    v1::ServerMessage message;
    proto::write({{.rank = 2, .elo = 35.4, .low = -10, .high = 80, .matches = matches}, 9},
                 *message.mutable_standings());
    server.send(message);
  }
  const bot::Counts& counts() const { return server.session.counts(); }

  BaselineStrategy strategy{Baseline::minimax};
  ScriptedServer server{strategy};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(totals, ShortMatches)

BOOST_AUTO_TEST_CASE(a_forfeit_in_an_outage_is_counted_and_logged_once) {
  server.send(ScriptedServer::verdict(0, "gn", 1, Reason::late));
  for (int outage = 0; outage < 2; ++outage) {
    server.reconnect();
    server.send(ScriptedServer::match_start(1, 2));
    server.send(ScriptedServer::verdict(0, "gn", 1, Reason::late));
    server.send(ScriptedServer::verdict(1, "", 0, Reason::disconnected));
  }
  BOOST_TEST((counts().rounds == 2 && counts().forfeits == 1 && counts().outages == 2));
  BOOST_TEST(contains(server.logged, "forfeited round 2 of match 1: it was not connected"));
  BOOST_TEST(server.logged.find("forfeited") == server.logged.rfind("forfeited"));
}

BOOST_AUTO_TEST_CASE(a_match_that_is_not_told_again_was_missed) {
  server.send(ScriptedServer::match_start(2));
  server.reconnect();
  server.reconnect();
  server.win_match(2);
  BOOST_TEST(counts().missed_matches == 0U);
  for (int step = 0; step < 3; ++step) {
    server.wait(5s);
    send_standings(500);
  }
  BOOST_TEST((counts().matches == 1 && counts().missed_matches == 1));
  end_tournament();
  BOOST_TEST(contains(bot::results_text(server.session), "leave out 1 of its matches"));
}

BOOST_AUTO_TEST_CASE(the_standings_tell_of_matches_that_began_in_an_outage) {
  server.reconnect();
  server.win_match(7);
  send_standings(7);
  end_tournament();
  BOOST_TEST(counts().missed_matches == 6U);
  BOOST_TEST(contains(bot::results_text(server.session),
                      "ranked 2 of 9, rated +35 (95% interval -10 to +80)"));
}

BOOST_AUTO_TEST_CASE(a_finished_match_counts_once_even_without_its_end_or_if_it_is_told_again) {
  server.send(ScriptedServer::verdict(0, "gn", 1, Reason::late));
  server.send(ScriptedServer::verdict(1, "gn", 1, Reason::late));
  server.reconnect();
  BOOST_TEST(counts().wins == 1U);
  server.win_match(1);
  end_tournament();
  BOOST_TEST((counts().matches == 1 && counts().rounds == 2 && counts().missed_matches == 0));
}

BOOST_AUTO_TEST_CASE(standings_are_bounded_and_safe_to_print) {
  v1::ServerMessage message;
  message.mutable_standings()->mutable_own()->set_elo(std::nan(""));
  for (int count = 0; count < 100; ++count)
    message.mutable_standings()->add_leaders()->set_name("\x1b[2J");
  server.send(message);
  const proto::Standings kept = server.session.standings().value_or(proto::Standings{});
  BOOST_REQUIRE(kept.leaders.size() == proto::max_leaders);
  BOOST_TEST((kept.own.elo == 0 && kept.leaders[0].name.empty()));
}

BOOST_AUTO_TEST_CASE(the_bot_gives_up_only_on_a_server_that_stays_away) {
  ScriptedServer gone{strategy, {.name = "me", .give_up_after = 1min, .silence_limit = 1h}};
  gone.wait(50s);
  gone.refuse(v1::Refusal::REASON_FULL, true);
  gone.wait(50s);
  gone.start_match();
  gone.wait(5min);
  gone.hang_up();
  gone.wait(59s);
  BOOST_TEST(!gone.session.finished());
  gone.wait(1s);
  BOOST_TEST((gone.session.gave_up() && gone.session.counts().missed_matches == 1));
  BOOST_TEST(contains(gone.session.failure().value_or(""), "for 1m"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
