#include <boost/test/unit_test.hpp>

#include "tests/server_sim/scripted_bots.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using namespace sim;
using Kind = v1::ServerMessage;
using v1::Refusal;
using v1::RoundEnd;

TournamentPlan one_match() {
  return {.matches_per_table = 1, .entrants = {{"ann"}, {"bob"}}};
}

struct Club {
  explicit Club(TournamentPlan wanted = one_match(), EntrySettings settings = {})
      : plan{std::move(wanted)}, server{plan, recorder, std::move(settings)} {
    wait(0s);
  }

  ScriptedBot& connect() { return bots.emplace_back(server.lobby, now); }
  ScriptedBot& join(const std::string& name, const std::string& key = "key",
                    const std::string& token = "") {
    ScriptedBot& bot = connect().join(ScriptedBot::hello(name, key, token));
    wait(0s);
    return bot;
  }
  void wait(Duration span) { pass_time(server.lobby, now, span); }
  /// As `wait`, while `bot` stays in touch.
  void wait_with(ScriptedBot& bot, std::chrono::seconds span) {
    for (; span > 0s; --span) {
      wait(1s);
      bot.answer_ping();
    }
  }
  const LinkCounts& counts() const { return server.lobby.counts(); }

  Time now = start_time;
  TournamentPlan plan;
  MemoryRecorder recorder;
  Server server;
  std::list<ScriptedBot> bots;
};

/// Ann has been asked for the first letter.
struct InPlay : Club {
  ScriptedBot& bob = join("bob");
  ScriptedBot& ann = join("ann");
};

}  // namespace

BOOST_AUTO_TEST_SUITE(lobby)

BOOST_FIXTURE_TEST_CASE(no_clock_starts_until_every_seat_is_ready, Club) {
  ScriptedBot& ann = join("ann");
  ScriptedBot& bob = connect();
  bob.send(ScriptedBot::hello("bob"));
  wait(2s);
  BOOST_TEST(ann.got(Kind::kMatchStart).empty());
  bob.send_bytes(std::string_view{"\x02\x1a\x00", 3});
  wait(0s);
  BOOST_TEST(ann.request().time_left_us() == 1'000'000U);
  BOOST_TEST(ann.last(Kind::kMatchStart).match_start().seed() !=
             bob.last(Kind::kMatchStart).match_start().seed());
}

BOOST_AUTO_TEST_CASE(house_words_are_sent_once_on_a_connection_that_asks_for_that) {
  TournamentPlan plan = one_match();
  plan.matches_per_table = 2;
  plan.house_words.banned = {"gnat"};
  Club club{plan};
  const auto bans_sent = [](ScriptedBot& bot) {
    std::string text;
    for (const v1::ServerMessage& message : bot.got(Kind::kMatchStart)) {
      for (const std::string& word : message.match_start().banned_words()) text += word;
      text += message.match_start().same_house_words() ? "same." : ".";
    }
    return text;
  };
  ScriptedBot& bob = club.join("bob");
  v1::BotMessage hello = ScriptedBot::hello("ann");
  hello.mutable_hello()->add_features(v1::FEATURE_SAME_HOUSE_WORDS);
  for (int connection = 0; connection < 2; ++connection) {
    ScriptedBot& ann = club.connect().join(hello);
    club.wait(0s);
    BOOST_TEST(bans_sent(ann) == "gnat.same.");
  }
  BOOST_TEST(bans_sent(bob) == "gnat.gnat.");
}

BOOST_FIXTURE_TEST_CASE(each_way_to_forfeit_has_its_own_reason_and_counter, InPlay) {
  wait(1s);
  BOOST_TEST(bob.round_end().reason() == RoundEnd::REASON_LATE);
  ann.play("ab");
  BOOST_TEST(bob.round_end().reason() == RoundEnd::REASON_ILLEGAL);
  ann.send_bytes("\x02\x0a\x7f");
  BOOST_TEST(ann.refusal().reason() == Refusal::REASON_BROKEN_FRAME);
  wait(1s);
  BOOST_TEST(bob.round_end().reason() == RoundEnd::REASON_BROKEN_FRAME);
  join("ann").hang_up();
  wait(1s);
  BOOST_TEST(bob.round_end().reason() == RoundEnd::REASON_DISCONNECTED);
  BOOST_TEST((counts().broken_frames == 1 && counts().disconnects == 1 && !bob.link.closed));
}

BOOST_FIXTURE_TEST_CASE(a_reply_that_is_late_repeated_or_anothers_is_never_played, InPlay) {
  const std::uint64_t missed = ann.request().id();
  wait(1s);
  ann.reply(missed, v1::Reply::ACTION_LETTER, "x");
  bob.reply(ann.request().id(), v1::Reply::ACTION_LETTER, "y");
  ann.play("g");
  ann.play("z");
  BOOST_TEST(bob.request().sequence() == "g");
  BOOST_TEST(counts().stale_replies == 3U);
}

BOOST_FIXTURE_TEST_CASE(a_bot_that_comes_back_gets_its_match_and_the_time_that_is_left, InPlay) {
  wait(1s);
  const std::uint64_t open = ann.request().id();
  ann.hang_up();
  wait(300ms);
  ScriptedBot& again = join("ann");
  BOOST_TEST(again.last(Kind::kMatchStart).match_start().rounds_played() == 1U);
  BOOST_TEST(again.round_end().lives_left() == 4U);
  BOOST_TEST((again.request().id() == open && again.request().time_left_us() == 700'000));
  wait(5ms);
  again.play("g");
  bob.play("h");
  BOOST_TEST((again.request().last_reply_id() == open && again.request().last_reply_us() == 5000));
}

BOOST_FIXTURE_TEST_CASE(matches_wait_for_a_bot_that_is_away_but_not_for_ever, InPlay) {
  bob.hang_up();
  ann.play("g");
  wait_with(ann, 14s);
  BOOST_TEST(ann.got(Kind::kRoundEnd).empty());
  wait_with(ann, 4s);
  BOOST_TEST(ann.got(Kind::kRoundEnd).size() == 5U);
  BOOST_TEST(ann.got(Kind::kTournamentEnd).size() == 1U);
  BOOST_TEST((server.lobby.finished() && recorder.matches.size() == 1));
}

BOOST_FIXTURE_TEST_CASE(only_a_bot_that_asked_for_standings_gets_them, Club) {
  server.field.rank_with([] {
    return std::vector<proto::Standing>{{.name = "ann", .rank = 2}, {.name = "bob", .rank = 1}};
  });
  v1::BotMessage hello = ScriptedBot::hello("ann");
  hello.mutable_hello()->add_features(v1::FEATURE_STANDINGS);
  ScriptedBot& ann = connect().join(hello);
  ScriptedBot& bob = join("bob");
  wait(6s);
  const v1::Standings told = ann.last(Kind::kStandings).standings();
  BOOST_TEST((told.own().rank() == 2 && told.field_size() == 2));
  BOOST_TEST((told.leaders_size() == 2 && told.leaders(0).name() == "bob"));
  BOOST_TEST((bob.got(Kind::kStandings).empty() && bob.got(Kind::kTournamentEnd).size() == 1));
}

BOOST_FIXTURE_TEST_CASE(a_version_is_kept_if_it_has_the_form_of_a_name, Club) {
  v1::BotMessage hello = ScriptedBot::hello("ann");
  hello.mutable_hello()->set_bot_version("2\n");
  BOOST_TEST(connect().join(hello).refusal().reason() == Refusal::REASON_BAD_NAME);
  hello.mutable_hello()->set_bot_version("2.1");
  connect().join(hello);
  BOOST_TEST(server.lobby.connected().at(0)->version == "2.1");
}

BOOST_FIXTURE_TEST_CASE(when_all_are_away_nobody_is_given_up_on, InPlay) {
  bob.hang_up();
  ann.play("g");
  ann.hang_up();
  wait(1h);
  join("ann");
  wait(2s);
  BOOST_TEST(join("bob").request().sequence() == "g");
}

BOOST_FIXTURE_TEST_CASE(a_server_that_was_held_up_reads_before_it_calls_anyone_late, InPlay) {
  now += 3s;
  server.lobby.on_time(now);
  ann.play("g");
  BOOST_TEST(bob.request().sequence() == "g");
}

BOOST_FIXTURE_TEST_CASE(a_new_login_replaces_a_dead_one_but_a_stranger_does_not, InPlay) {
  const Refusal stranger = join("ann", "another key").refusal();
  BOOST_TEST((stranger.reason() == Refusal::REASON_NAME_TAKEN && !ann.link.closed));
  BOOST_TEST(join("ann").request().id() == ann.request().id());
  BOOST_TEST((ann.refusal().reason() == Refusal::REASON_REPLACED && ann.link.closed));
}

BOOST_FIXTURE_TEST_CASE(a_refusal_says_why_and_whether_to_retry, InPlay) {
  v1::BotMessage ancient = ScriptedBot::hello("cat");
  ancient.mutable_hello()->set_version(0);
  const Refusal version = connect().join(ancient).refusal();
  BOOST_TEST((version.reason() == Refusal::REASON_VERSION && !version.retry()));
  BOOST_TEST(join("\x1b[2J").refusal().reason() == Refusal::REASON_BAD_NAME);
  const Refusal full = join("cat").refusal();
  BOOST_TEST((full.reason() == Refusal::REASON_FULL && full.retry() && full.retry_after_ms() > 0));
}

BOOST_AUTO_TEST_CASE(with_tokens_only_the_invited_get_in) {
  Club club{
      one_match(),
      {.lobby = {Authenticator{{{"ann", "a1"}, {"bob", "b2"}}, Authenticator::Naming::fixed}}}};
  for (const auto& [name, token] : {std::pair{"ann", ""}, {"ann", "b2"}, {"cat", "a1"}}) {
    const Refusal refusal = club.join(name, "key", token).refusal();
    BOOST_TEST((refusal.reason() == Refusal::REASON_BAD_TOKEN && !refusal.retry()));
  }
  ScriptedBot& first = club.join("ann", "one process", "a1");
  BOOST_TEST(!club.join("ann", "another", "a1").link.closed);
  BOOST_TEST((first.refusal().reason() == Refusal::REASON_REPLACED && !first.refusal().retry()));
}

BOOST_AUTO_TEST_CASE(a_private_dictionary_is_not_given_away) {
  TournamentPlan plan = one_match();
  plan.rules.disclosure = Disclosure::withheld;
  plan.ciphers.jobs_per_bot = 1;
  Club club{plan};
  BOOST_TEST(club.join("cat").refusal().reason() == Refusal::REASON_MISSING_FEATURE);
  for (const char* name : {"bob", "ann"}) {
    v1::BotMessage hello = ScriptedBot::hello(name);
    hello.mutable_hello()->add_features(v1::FEATURE_PRIVATE_DICTIONARY);
    club.connect().join(hello);
  }
  club.wait(0s);
  ScriptedBot& ann = club.bots.back();
  BOOST_TEST(!ann.last(Kind::kTournamentStart).tournament_start().has_dictionary());
  BOOST_TEST(ann.got(Kind::kCipherJob).empty());
  v1::BotMessage guess;
  guess.mutable_dictionary_request()->set_sha256(net::sha256(few_words().text()));
  ann.send(guess);
  BOOST_TEST((ann.got(Kind::kDictionaryChunk).empty() && ann.link.closed));
}

BOOST_FIXTURE_TEST_CASE(one_that_floods_never_reads_or_never_greets_is_dropped_alone, Club) {
  ScriptedBot& ann = join("ann");
  ScriptedBot& mute = connect();
  ScriptedBot& flooder = connect();
  ScriptedBot& deaf = connect();
  flooder.send(ScriptedBot::hello("flooder"));
  deaf.send(ScriptedBot::hello("deaf"));
  flooder.send_bytes(std::string(10'000, '\0'));
  BOOST_TEST(contains(flooder.refusal().message(), "1000 unasked messages a second"));
  v1::BotMessage ping;
  ping.mutable_ping();
  for (int second = 0; second < 13 && !deaf.link.closed; ++second) {
    deaf.send(ping);
    wait_with(ann, 1s);
  }
  BOOST_TEST(contains(mute.refusal().message(), "no Hello within the limit of 5s"));
  BOOST_TEST(contains(deaf.refusal().message(), "no Pong or reply"));
  BOOST_TEST((counts().over_limit == 3 && !ann.link.closed));
}

BOOST_FIXTURE_TEST_CASE(idle_connections_cannot_keep_an_entrant_out, Club) {
  for (std::size_t count = 0; count < Lobby::spare_connections + 2; ++count) connect();
  BOOST_TEST(!join("ann").link.closed);
  BOOST_TEST(contains(bots.front().refusal().message(), "limit of 1026 connections"));
}

BOOST_AUTO_TEST_CASE(a_bot_gets_no_more_matches_than_it_wants_and_none_once_it_is_leaving) {
  TournamentPlan plan = one_match();
  plan.matches_per_table = 10;
  plan.rules.rounds = 1;
  Club club{plan};
  v1::BotMessage hello = ScriptedBot::hello("ann");
  hello.mutable_hello()->set_max_matches(2);
  ScriptedBot& ann = club.connect().join(hello);
  club.join("bob");
  BOOST_TEST(ann.got(Kind::kMatchStart).size() == 2U);
  club.wait(1s);
  BOOST_TEST(ann.got(Kind::kMatchStart).size() == 4U);
  v1::BotMessage leave;
  leave.mutable_leave();
  ann.send(leave);
  club.wait(2s);
  BOOST_TEST((ann.got(Kind::kMatchStart).size() == 4 && ann.got(Kind::kMatchEnd).size() == 4));
  BOOST_TEST(ann.refusal().reason() == Refusal::REASON_LEFT);
}

BOOST_AUTO_TEST_CASE(cipher_answers_are_judged_and_missing_ones_are_late) {
  TournamentPlan plan = one_match();
  plan.matches_per_table = 0;
  plan.ciphers.jobs_per_bot = 2;
  Club club{plan};
  ScriptedBot& ann = club.join("ann");
  club.join("bob");
  v1::BotMessage message;
  for (const cipher::Answer& answer :
       {club.server.jobs[0].truth, {cipher::Verdict::ambiguous, {"no", "proof"}}}) {
    proto::write(answer, *message.mutable_cipher_answer());
    message.mutable_cipher_answer()->set_id(ann.last(Kind::kCipherJob).cipher_job().id());
    ann.send(message);
  }
  club.wait(10s);
  std::string outcomes;
  for (const auto& [key, job] : club.recorder.jobs)
    outcomes.append(to_string(job.outcome)).append(" ");
  BOOST_TEST(outcomes == "correct wrong late late ");
}

BOOST_AUTO_TEST_CASE(it_can_start_without_those_who_do_not_come) {
  Club club{one_match(), {.places = 5, .first = "bob", .longest_wait = 2s}};
  club.join("ann");
  ScriptedBot& bob = club.join("bob");
  club.wait(1900ms);
  BOOST_TEST(bob.got(Kind::kRequest).empty());
  club.wait(500ms);
  BOOST_TEST(bob.got(Kind::kRequest).size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
