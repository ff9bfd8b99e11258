#include <boost/test/unit_test.hpp>

#include "tests/server_sim/ladder_server.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/server_sim/scripted_bots.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// Challenges any two letters and any 'z', and never names a word. So one that adds 'z' always
/// loses to one that adds 'a', and between equals the first seat wins.
struct Climber {
  Climber(sim::Lobby& lobby, const net::Time& now, std::string its_letter)
      : bot{lobby, now}, letter{std::move(its_letter)} {}

  /// Returns whether there was anything to answer.
  bool answer() {
    const auto messages = bot.link.take<v1::ServerMessage>();
    for (const v1::ServerMessage& message : messages) {
      if (message.has_match_end()) ++matches_ended;
      if (message.has_standings()) standing = message.standings().own();
      if (message.has_refusal()) refusal = message.refusal().reason();
      if (bot.link.closed) continue;
      if (message.has_ping()) bot.send(proto::pong_to<v1::BotMessage>(message.ping()));
      if (message.has_request()) reply_to(message.request());
    }
    return !messages.empty();
  }

  void reply_to(const v1::Request& request) {
    const std::string& sequence = request.sequence();
    if (request.kind() == v1::Request::KIND_WORD) {
      bot.reply(request.id(), v1::Reply::ACTION_WORD);
    } else if (sequence.size() >= 2 || sequence == "z") {
      bot.reply(request.id(), v1::Reply::ACTION_CHALLENGE);
    } else {
      bot.reply(request.id(), v1::Reply::ACTION_LETTER, letter);
    }
  }

  ScriptedBot bot;
  std::string letter;
  std::uint64_t matches_ended = 0;
  v1::Standing standing;
  v1::Refusal::Reason refusal = v1::Refusal::REASON_UNSPECIFIED;
};

struct LadderFixture {
  LadderFixture() {
    settings.settled_after = 10;
    settings.run.policy.waits_for_anyone = false;
  }

  /// With the house bot "anchor", which plays 'a'.
  void start(const std::string& origin = "house") {
    climbers.clear();
    host.tasks.clear();
    server.reset();
    server.emplace(plan, folder.path("ladder.db"), settings, host);
    join("anchor", "a");
    server->ladder.open({{server->lobby.connected().front(), origin}}, host.time);
  }

  Climber& join(const std::string& name, const std::string& letter, const std::string& version = "",
                const std::string& token = "") {
    v1::BotMessage hello = ScriptedBot::hello(name, "key", token.empty() ? name : token);
    hello.mutable_hello()->set_bot_version(version);
    hello.mutable_hello()->add_features(v1::FEATURE_STANDINGS);
    Climber& climber = climbers.emplace_back(server->lobby, host.time, letter);
    climber.bot.join(hello);
    return climber;
  }

  /// Everything that can happen while the clock stands still and nothing is stored.
  bool exchange() {
    pass_time(server->lobby, host.time, 0s);
    bool was_busy = false;
    for (Climber& climber : climbers) was_busy |= climber.answer();
    return was_busy;
  }

  void play_for(net::Duration span) {
    for (const net::Time end = host.time + span;; pass_time(server->lobby, host.time, 250ms)) {
      while (exchange() || !host.tasks.empty()) host.run_tasks();
      if (host.time >= end) return;
    }
  }

  const sim::Tally& tally() const { return server->results.tally(); }
  sim::Totals totals(std::size_t bot) const { return tally().bots().at(bot).totals(); }
  const std::string& name(std::size_t bot) const { return tally().plan().entrants.at(bot).name; }

  TempFolder folder;
  TournamentPlan plan{.rules = {.rounds = 1}, .format = Format::ladder, .matches_per_table = 0};
  sim::LadderSettings settings;
  ManualHost host;
  std::list<Climber> climbers;
  std::optional<LadderServer> server;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(ladder, LadderFixture)

BOOST_AUTO_TEST_CASE(a_lone_newcomer_plays_at_once_and_hears_a_provisional_rating) {
  start();
  play_for(1min);
  Climber& newcomer = join("ann", "z");
  play_for(0s);
  BOOST_TEST(newcomer.matches_ended >= 10U);
  play_for(6s);
  BOOST_TEST((newcomer.standing.rank() == 2 && newcomer.standing.provisional()));
  BOOST_TEST(newcomer.standing.elo() < -100);
  BOOST_TEST(climbers.front().standing.elo() == 0);
  BOOST_TEST(tally().bots()[1].by_seat[0].matches == tally().bots()[1].by_seat[1].matches);
  play_for(5min);
  BOOST_TEST(!newcomer.standing.provisional());
}

BOOST_AUTO_TEST_CASE(a_full_ladder_takes_a_house_bot_whose_options_have_changed) {
  settings.max_entrants = 2;
  start();
  join("ann", "z");
  play_for(1s);
  start("other options");
  const Climber& ann = join("ann", "z");
  play_for(1s);
  BOOST_TEST((name(2).starts_with("anchor@") && ann.matches_ended > 0));
}

BOOST_AUTO_TEST_CASE(a_settled_ladder_keeps_to_its_rate) {
  settings.idle_rate = 12;
  start();
  for (const char* bot : {"ann", "bob", "cat"}) join(bot, "z");
  play_for(2min);
  const std::uint64_t before = tally().matches();
  play_for(5min);
  BOOST_TEST(tally().matches() - before == 60U);

  // Nor does logging in again and again buy more than one minute's matches.
  for (int login = 0; login < 60; ++login) {
    climbers.back().bot.hang_up();
    join("cat", "z");
    play_for(1s);
  }
  BOOST_TEST(tally().matches() - before <= 60U + 12 + 12 + 2);
}

BOOST_AUTO_TEST_CASE(a_bot_that_leaves_forfeits_the_rest_of_its_deal) {
  settings.settled_after = 0;
  start();
  Climber& leaver = join("ann", "a");
  exchange();
  leaver.bot.hang_up();
  play_for(20s);
  BOOST_TEST(totals(1).matches == 2U);
  BOOST_TEST(totals(1).losses() == 2U);
  BOOST_TEST(places_between(tally(), BotId{0}, BotId{1}).ahead == 2U);
  play_for(2min);
  BOOST_TEST(totals(1).matches == 2U);
}

BOOST_AUTO_TEST_CASE(each_version_has_a_rating_of_its_own) {
  start();
  Climber& first = join("ann", "z", "1");
  play_for(10s);
  first.bot.hang_up();
  const std::uint64_t matches_of_first = totals(1).matches;
  Climber& second = join("ann", "a", "2");
  play_for(10s);
  BOOST_TEST((name(1) == "ann@1" && name(2) == "ann@2"));
  BOOST_TEST((totals(1).matches == matches_of_first && totals(1).wins == 0));
  BOOST_TEST(2 * totals(2).wins == totals(2).matches);
  BOOST_TEST(second.standing.bot_version() == "2");

  second.bot.hang_up();
  join("ann", "z", "1");
  play_for(1min);
  BOOST_TEST((tally().bots().size() == 3 && totals(1).matches > matches_of_first));
}

BOOST_AUTO_TEST_CASE(a_new_version_does_not_escape_the_deal_in_hand) {
  settings.settled_after = 0;
  start();
  join("ann", "z", "1");
  exchange();
  climbers.back().bot.hang_up();
  join("ann", "z", "2");
  play_for(1s);
  BOOST_TEST((totals(1).losses() == 2 && totals(2).matches >= 2));
}

BOOST_AUTO_TEST_CASE(entrants_and_versions_are_limited) {
  settings.settled_after = 0;
  settings.max_entrants = 2 + sim::Roster::max_versions_a_day;
  start();
  const auto refusal_for = [&](const std::string& bot, int version) {
    Climber& climber = join(bot, "z", std::to_string(version));
    play_for(0s);
    if (!climber.bot.link.closed) climber.bot.hang_up();
    return climber.refusal;
  };
  for (int version = 0; version < sim::Roster::max_versions_a_day; ++version) {
    BOOST_REQUIRE(refusal_for("ann", version) == v1::Refusal::REASON_UNSPECIFIED);
  }
  BOOST_TEST(refusal_for("ann", 1000) == v1::Refusal::REASON_LIMIT);
  BOOST_TEST(refusal_for("bob", 1) == v1::Refusal::REASON_UNSPECIFIED);
  BOOST_TEST(refusal_for("cat", 1) == v1::Refusal::REASON_FULL);
  BOOST_TEST(refusal_for("ann", 7) == v1::Refusal::REASON_UNSPECIFIED);
}

BOOST_AUTO_TEST_CASE(a_bot_hears_that_a_match_is_over_only_once_it_is_stored) {
  start();
  const Climber& ann = join("ann", "z");
  while (exchange()) continue;
  BOOST_TEST(ann.matches_ended == 0U);
  play_for(0s);
  BOOST_TEST(ann.matches_ended == tally().matches());
}

BOOST_AUTO_TEST_CASE(the_number_of_a_match_that_a_kill_cut_short_is_not_used_again) {
  start();
  join("ann", "z");
  while (exchange()) continue;
  BOOST_REQUIRE(tally().matches() == 0U);
  start();
  join("ann", "z");
  play_for(1s);
  BOOST_TEST((tally().matches() > 0 && !server->database->match(0)));
}

BOOST_AUTO_TEST_CASE(new_tokens_send_away_only_those_that_lost_theirs) {
  settings.lobby.authenticator.invite({"anchor", "anchor"}, sim::Authenticator::Naming::assigned,
                                      0);
  settings.lobby.authenticator.invite_only({{"ann", "ann"}, {"bob", "bob"}});
  start();
  const Climber& ann = join("ann", "z");
  const Climber& bob = join("bob", "z");
  const Climber& uninvited = join("cat", "z");
  play_for(1s);
  server->lobby.invite_only({{"ann", "ann"}, {"bob", "new"}, {"cat", "cat"}}, host.time);
  const Climber& invited = join("cat", "z");
  play_for(1s);
  BOOST_TEST(uninvited.refusal == v1::Refusal::REASON_BAD_TOKEN);
  BOOST_TEST(bob.refusal == v1::Refusal::REASON_BAD_TOKEN);
  BOOST_TEST((!ann.bot.link.closed && invited.matches_ended > 0));
}

BOOST_AUTO_TEST_CASE(a_start_reads_only_the_matches_after_the_checkpoint) {
  settings.settled_after = 700;
  start();
  for (const char* bot : {"ann", "bob"}) join(bot, "z");
  play_for(1s);
  const std::uint64_t played = tally().matches();
  start();
  BOOST_TEST((played > 1100 && tally().matches() == played));
  BOOST_TEST(server->results.matches_loaded() <= played - 1000);
  BOOST_TEST(agrees_with_recount(tally(), *server->database));
  BOOST_TEST(!tally().bots()[1].history.empty());

  server->database->append([&] {
    Batch batch{plan.rules};
    batch.add(Checkpoint{"damaged"});
    return batch;
  }());
  start();
  BOOST_TEST(server->results.matches_loaded() == played);
}

BOOST_AUTO_TEST_CASE(a_bot_that_leaves_hears_its_latest_rating) {
  start();
  Climber& ann = join("ann", "z");
  play_for(3s);
  ann.standing.Clear();
  v1::BotMessage leave;
  leave.mutable_leave();
  ann.bot.send(leave);
  play_for(1s);
  BOOST_TEST((ann.refusal == v1::Refusal::REASON_LEFT));
  BOOST_TEST((ann.standing.matches() > 0 && ann.standing.elo() < 0));
}

BOOST_AUTO_TEST_CASE(at_its_end_it_finishes_the_deals_in_hand) {
  settings.duration = 3s;
  start();
  const Climber& ann = join("ann", "z");
  play_for(4s);
  BOOST_TEST(server->lobby.finished());
  BOOST_TEST((tally().matches() % 2 == 0 && ann.standing.matches() == tally().matches()));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
