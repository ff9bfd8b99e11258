// The bot on servers that read the protocol otherwise than ours does, or that get it wrong.
#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "common/text/unicode.hpp"
#include "engine/strategy/catalog.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using v1::RoundEnd;

struct Guest {
  /// The text of the reply, or "!" for a challenge.
  std::string answer_to(const v1::ServerMessage& request) {
    server.heard();
    server.send(request);
    const auto heard = server.heard();
    BOOST_REQUIRE(heard.size() == 1U);
    const v1::Reply& reply = heard[0].reply();
    return reply.action() == v1::Reply::ACTION_CHALLENGE ? "!" : reply.text();
  }
  bool plays_on() {
    return !server.link().closed && answer_to(ScriptedServer::request(1, "gn")) == "a";
  }

  std::unique_ptr<Strategy> strategy = make_strategy(default_strategy);
  ScriptedServer server{*strategy};
};

std::string any_text(Random& random) {
  constexpr std::array texts{"",     "",      "g",     "gn",    "gna", "gnat", "Ghost",
                             "bake", "baker", "able ", "agnt",  "é",   "7",    "\x1b[2J",
                             "qq",   "ab",    "abl",   "abler", "e",   "ea"};
  if (random.chance(0.05)) return std::string{}.assign(63 + random.below(3), 'a');
  return texts[random.below(texts.size())];
}

std::uint32_t any_number(Random& random) {
  constexpr std::array<std::uint32_t, 6> large{4, 63, 64, 65, 256, UINT32_MAX};
  return random.chance(0.9) ? static_cast<std::uint32_t>(random.below(3))
                            : large[random.below(large.size())];
}

void fill_position(Random& random, auto& message) {
  message.set_match_id(random.below(3));
  message.set_round(random.chance(0.5) ? any_number(random) : random.below(20));
  message.set_sequence(any_text(random));
  const bool takes_turns = random.chance(0.7);
  const auto moves = random.chance(0.7) ? message.sequence().size() : random.below(5);
  for (std::uint32_t turn = 0; turn < moves; ++turn) {
    message.add_played_by(takes_turns ? turn % 2 : any_number(random));
    if (random.chance(0.9))
      message.add_earlier_sequences(std::string{whole_characters(message.sequence(), turn)});
  }
}

v1::ServerMessage any_message_of_play(Random& random) {
  v1::ServerMessage message;
  if (random.chance(0.4)) {
    fill_position(random, *message.mutable_request());
    message.mutable_request()->set_kind(static_cast<v1::Request::Kind>(random.below(3)));
  } else if (random.chance(0.7)) {
    RoundEnd& end = *message.mutable_round_end();
    fill_position(random, end);
    end.set_loser(any_number(random));
    end.set_reason(static_cast<RoundEnd::Reason>(random.below(9)));
    end.set_word(any_text(random));
    end.set_lives_left(any_number(random));
    if (random.chance(0.5)) end.set_challenger(any_number(random));
  } else if (random.chance(0.8)) {
    v1::MatchStart& start = *message.mutable_match_start();
    start.set_match_id(random.below(3));
    start.set_seat(any_number(random));
    for (auto count = random.below(4); count > 0; --count) start.add_names(any_text(random));
    start.add_allowed_words(any_text(random));
    start.add_banned_words(any_text(random));
  } else {
    message.mutable_match_end()->set_match_id(random.below(3));
    message.mutable_match_end()->add_places(any_number(random));
  }
  return message;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(other_servers, Guest)

BOOST_AUTO_TEST_CASE(a_refused_offer_may_be_any_text) {
  server.start_match();
  int round = 0;
  for (const std::string& offer : {"Ghost"s, "no idea!"s, std::string(5000, 'x')}) {
    v1::ServerMessage message = ScriptedServer::verdict(round++, "gq", 1, Reason::no_word);
    message.mutable_round_end()->set_word(offer);
    server.send(message);
  }
  BOOST_TEST((server.session.counts().rounds == 3 && plays_on()));
  BOOST_TEST(!contains(server.logged, "warning"));
}

BOOST_AUTO_TEST_CASE(a_message_with_text_that_is_not_utf8_is_skipped) {
  server.start_match();
  server.send_bytes("\x07\x12\x05\x08\x01\x42\x01\xff");
  BOOST_TEST((plays_on() && contains(server.logged, "skipped")));
}

BOOST_AUTO_TEST_CASE(rules_may_be_missing_or_out_of_range) {
  server.welcome();
  server.rules.Clear();
  server.rules.set_opening(64);
  server.start_tournament();
  server.send(ScriptedServer::match_start(1));
  BOOST_TEST(plays_on());
}

BOOST_AUTO_TEST_CASE(a_welcome_may_be_missing_empty_or_repeated) {
  server.start_tournament();
  server.send_bytes("\x02\x2a\x00"s);
  BOOST_TEST((plays_on() && server.session.counts().logins == 1));
}

BOOST_AUTO_TEST_CASE(names_may_be_missing_and_house_words_loosely_written) {
  server.start_match();
  v1::ServerMessage start = ScriptedServer::match_start(1);
  start.mutable_match_start()->clear_names();
  for (const char* word : {"", "it's", "Zebra"})
    start.mutable_match_start()->add_allowed_words(word);
  server.send(start);
  BOOST_TEST(answer_to(ScriptedServer::request(1, "zeb", Question::word)) == "zebra");
  BOOST_TEST(server.session.live_matches() == 1U);
}

BOOST_AUTO_TEST_CASE(a_request_is_answered_from_what_it_says_itself) {
  server.start_match();
  const auto answer_with = [&](std::string_view sequence, const auto& change) {
    v1::ServerMessage message = ScriptedServer::request(1, sequence);
    change(*message.mutable_request());
    return answer_to(message);
  };
  BOOST_TEST(answer_with("gn", [](auto& request) { request.set_match_id(9); }) == "a");
  BOOST_TEST(answer_with("gn", [](auto& request) { request.set_round(7); }) == "a");
  BOOST_TEST(answer_with("gn", [](auto& request) { request.set_sequence("GN"); }) == "a");
  BOOST_TEST(answer_with("gho", [](auto& request) { request.set_sequence("dan"); }) == "c");
  BOOST_TEST(answer_with("gnat", [](auto& request) { request.clear_played_by(); }) == "!");
  BOOST_TEST(answer_with("gn", [](auto& request) { request.set_sequence("g?"); }) == "!");
  BOOST_TEST(server.session.live_matches() == 1U);
}

BOOST_AUTO_TEST_CASE(a_verdict_counts_once_whether_it_is_repeated_or_not_numbered) {
  server.start_match();
  for (const std::uint32_t lives_left : {99, 99, 98}) {
    v1::ServerMessage message = ScriptedServer::verdict(0, "gnat", 1, Reason::completed_word);
    message.mutable_round_end()->set_lives_left(lives_left);
    server.send(message);
  }
  BOOST_TEST(server.session.counts().rounds == 2U);
}

BOOST_AUTO_TEST_CASE(play_may_begin_before_the_bot_is_ready) {
  server.welcome();
  server.send(server.tournament_start());
  server.send(ScriptedServer::match_start(1));
  server.send(ScriptedServer::request(1, "gn"));
  server.provide_words();
  server.wait(0s);
  BOOST_TEST(server.heard().back().reply().text() == "a");
  BOOST_TEST(server.session.live_matches() == 1U);
}

BOOST_AUTO_TEST_CASE(a_cipher_job_may_come_between_tournaments) {
  server.start_match();
  v1::ServerMessage message;
  message.mutable_tournament_end();
  server.send(message);
  message.mutable_cipher_job()->set_ciphertext("hgost");
  message.mutable_cipher_job()->add_candidates("ghost");
  server.send(message);
  server.wait(1ms);
  server.send(server.tournament_start());
  server.host.run_tasks();
  BOOST_TEST(server.heard().back().cipher_answer().readings(0) == "ghost");
}

BOOST_AUTO_TEST_CASE(a_dictionary_may_be_untidy_and_its_pieces_may_overlap) {
  const std::string text = "gnat\r\nGnus\r\nable\r\nit's\r\ngnat";
  const TempFolder folder;
  for (const bool is_cached : {false, true}) {
    ScriptedServer other{*strategy, {.word_sources = {bot::DictionaryCache{folder.path()}}}};
    other.send(other.tournament_start(text, net::sha256(text)));
    other.host.run_tasks();
    BOOST_TEST(other.heard().back().has_ready() == is_cached);
    for (const std::size_t offset : {20, 0, 0, 10, 20}) {
      v1::ServerMessage message;
      message.mutable_dictionary_chunk()->set_offset(offset);
      message.mutable_dictionary_chunk()->set_data(text.substr(offset, 15));
      other.send(message);
    }
    other.host.run_tasks();
    other.send(ScriptedServer::request(1, "gnu", Question::word));
    other.send(ScriptedServer::request(2, "g", Question::word));
    const auto heard = other.heard();
    BOOST_TEST(heard.at(heard.size() - 2).reply().text() != "gnus");
    BOOST_TEST(heard.back().reply().text() == "gnat");
  }
}

BOOST_AUTO_TEST_CASE(a_flood_of_faults_is_logged_only_in_part) {
  server.start_match();
  v1::ServerMessage message;
  message.mutable_match_end()->set_match_id(9);
  for (int count = 0; count < 1000; ++count) server.send(message);
  BOOST_TEST(std::ranges::count(server.logged, '\n') < 30);
  BOOST_TEST((contains(server.logged, "too many faults") && plays_on()));
}

BOOST_AUTO_TEST_CASE(whatever_is_said_about_play_each_request_gets_one_reply_and_the_record_opens) {
  const TempFolder folder;
  int recorded = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random{seed};
    const std::string path = folder.path(std::to_string(seed));
    bot::RecordFile record{path, "me", server.log};
    ScriptedServer other{*strategy, {.word_sources = {.own_words = few_words}, .record = &record}};
    other.rules.set_players(2 + seed % 2);
    other.rules.set_lives(any_number(random));
    other.rules.set_rounds(random.chance(0.8) ? 0 : any_number(random));
    other.rules.set_min_length(any_number(random));
    other.rules.set_opening(any_number(random));
    other.rules.set_no_repeats(random.chance(0.5));
    other.rules.set_variant(static_cast<v1::Rules::Variant>(seed % 3 == 0 ? seed / 3 % 5 : 0));
    v1::ServerMessage start = other.tournament_start();
    if (random.chance(0.5)) start.mutable_tournament_start()->clear_dictionary();
    other.send(start);
    other.provide_words();
    other.heard();
    for (int count = 0; count < 200; ++count) {
      const v1::ServerMessage message = any_message_of_play(random);
      other.send(message);
      other.host.run_tasks();
      BOOST_REQUIRE_MESSAGE(other.heard().size() == (message.has_request() ? 1U : 0U), seed);
    }
    BOOST_TEST(!other.link().closed, seed);
    other.session.close_record();
    if (!std::filesystem::exists(path)) continue;
    Database{path, Sqlite::Access::read}.for_each_match([&](const MatchRecord&) { ++recorded; });
  }
  BOOST_TEST(recorded > 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
