#include <filesystem>
#include <set>

#include <boost/test/unit_test.hpp>

#include "bot/person/terminal_view.hpp"
#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using net::Duration;
using v1::CipherAnswer;

struct Minimax {
  BaselineStrategy strategy{Baseline::minimax};
  ScriptedServer server{strategy};
};

class Thrower final : public Strategy {
  class Broken final : public Player {
    Move move(const MatchView& /*view*/) override { throw std::runtime_error{"oops"}; }
  };
  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<Broken>();
  }
};

bot::SessionSettings silent_person() {
  const bot::Console console{[](std::string_view /*text*/) {}, [] { return std::nullopt; }};
  const auto view = std::make_shared<bot::TerminalView>(console, bot::TerminalView::Quitting{});
  return {.name = "me", .external_player = bot::PersonSeat::factory(view, cli::Coaching::off)};
}

/// Time passes in steps of a millisecond until `happened`.
Duration time_until(ScriptedServer& server, const auto& happened) {
  const net::Time start = server.host.time;
  while (!happened() && server.host.time < start + 1min) server.wait(1ms);
  return server.host.time - start;
}

Duration time_to_redial(ScriptedServer& server) {
  const std::size_t links = server.host.links.size();
  return time_until(server, [&] { return server.host.links.size() > links; });
}

v1::ServerMessage cipher_job(std::uint64_t id) {
  v1::ServerMessage message;
  v1::CipherJob& job = *message.mutable_cipher_job();
  job.set_id(id);
  job.set_ciphertext("hgost");
  job.add_candidates("ghost");
  job.set_time_left_us(1'000'000);
  return message;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(session)

BOOST_FIXTURE_TEST_CASE(there_is_always_a_reply, Minimax) {
  server.start_match();
  server.send(ScriptedServer::request(1, "gn"));
  server.send(ScriptedServer::request(2, "gnat"));
  server.send(ScriptedServer::request(3, "bak", Question::word));
  server.send(ScriptedServer::request(4, "qqq", Question::word));
  const auto heard = server.heard();
  BOOST_REQUIRE(heard.size() == 4U);
  BOOST_TEST(heard[0].reply().text() == "a");
  BOOST_TEST(heard[1].reply().action() == v1::Reply::ACTION_CHALLENGE);
  BOOST_TEST(heard[2].reply().text() == "baker");
  BOOST_TEST((heard[3].reply().id() == 4 && heard[3].reply().action() == v1::Reply::ACTION_WORD));
}

BOOST_FIXTURE_TEST_CASE(a_silent_server_is_noticed_within_fifteen_seconds, Minimax) {
  server.start_match();
  const Duration noticed = time_to_redial(server);
  BOOST_TEST((noticed > 10s && noticed < 15s));
  BOOST_TEST(server.host.links.front().closed);
  BOOST_TEST(contains(server.logged, "silent for 12s"));
}

BOOST_FIXTURE_TEST_CASE(retries_back_off_and_only_a_session_that_worked_resets_them, Minimax) {
  Duration wait{};
  for (int attempt = 0; attempt < 10; ++attempt) {
    server.welcome();
    server.hang_up();
    wait = time_to_redial(server);
  }
  BOOST_TEST((wait >= 5s && wait <= 10s));
  server.welcome();
  server.wait(11s);
  server.hang_up();
  BOOST_TEST((time_to_redial(server) <= 50ms));
}

BOOST_AUTO_TEST_CASE(bots_that_lose_their_server_together_come_back_apart) {
  std::set<Duration> waits;
  for (std::uint64_t seed = 0; seed < 100; ++seed) waits.insert(bot::Backoff{seed}.next());
  BOOST_TEST(waits.size() == 100U);
  BOOST_TEST((*waits.rbegin() - *waits.begin() > 20ms));
}

BOOST_FIXTURE_TEST_CASE(a_final_refusal_ends_the_bot_with_its_reason, Minimax) {
  server.refuse(v1::Refusal::REASON_FULL, true);
  time_to_redial(server);
  server.refuse(v1::Refusal::REASON_BAD_TOKEN, false);
  BOOST_TEST(server.session.finished());
  BOOST_TEST(contains(server.session.failure().value_or(""), "REASON_BAD_TOKEN): because"));
}

BOOST_AUTO_TEST_CASE(contest_says_why_a_server_of_a_variant_refuses_it) {
  BaselineStrategy strategy{Baseline::contest};
  ScriptedServer server{strategy};
  server.refuse(v1::Refusal::REASON_MISSING_FEATURE, false);
  BOOST_TEST(contains(server.session.failure().value_or(""), "this strategy plays only ghost"));
}

BOOST_AUTO_TEST_CASE(a_strategy_that_throws_still_moves) {
  Thrower strategy;
  ScriptedServer server{strategy};
  server.start_match();
  server.send(ScriptedServer::request(1, "gn"));
  BOOST_TEST(server.heard().at(0).reply().text() == "a");
}

BOOST_AUTO_TEST_CASE(a_player_who_runs_long_is_answered_for_and_sooner_on_a_slow_link) {
  BaselineStrategy strategy{Baseline::minimax};
  ScriptedServer server{strategy, silent_person()};
  server.start_match();
  const auto time_to_reply = [&] {
    return time_until(server, [&] { return !server.heard().empty(); });
  };

  server.send(ScriptedServer::request(1, "gn"));
  const Duration first = time_to_reply();
  BOOST_TEST((first > 900ms && first < 1s));

  v1::ServerMessage next = ScriptedServer::request(2, "gn");
  next.mutable_request()->set_last_reply_id(1);
  next.mutable_request()->set_last_reply_us(proto::to_microseconds(first + 250ms));
  server.send(next);
  BOOST_TEST((time_to_reply() < 700ms));

  server.host.run_tasks();
  BOOST_TEST(server.heard().empty(), "the thinker's late answers must not go out as well");
}

BOOST_FIXTURE_TEST_CASE(a_first_signal_lets_the_matches_finish_and_a_second_stops, Minimax) {
  server.start_match();
  server.session.on_stop_request(server.host.time);
  BOOST_TEST(server.heard().at(0).has_leave());
  server.wait(5s);
  server.send(ScriptedServer::request(1, "gn"));
  BOOST_TEST(server.heard().at(0).has_reply());
  BOOST_TEST(!server.session.finished());
  server.session.on_stop_request(server.host.time);
  BOOST_TEST((server.session.finished() && !server.session.failure()));
}

BOOST_AUTO_TEST_CASE(the_dictionary_is_verified_cached_and_fetched_again_if_the_cache_is_damaged) {
  const TempFolder folder;
  BaselineStrategy strategy{Baseline::minimax};
  const auto fetches = [&](const std::string& text) {
    ScriptedServer server{strategy,
                          {.name = "me", .word_sources = {bot::DictionaryCache{folder.path()}}}};
    server.welcome();
    const bool fetched = server.start_tournament(text);
    return std::pair{fetched, server.link().closed};
  };
  BOOST_TEST((fetches("forged\n") == std::pair{true, true}));
  BOOST_TEST((fetches(few_words().text()) == std::pair{true, false}));
  BOOST_TEST((fetches(few_words().text()) == std::pair{false, false}));
  folder.write(
      std::filesystem::directory_iterator { folder.path() } -> path().filename().string(), "x\n");
  BOOST_TEST((fetches(few_words().text()) == std::pair{true, false}));
}

BOOST_FIXTURE_TEST_CASE(a_dictionary_that_would_bloat_the_trie_is_refused, Minimax) {
  WordList::Builder words{0};
  for (int number = 0; number < 80'000; ++number) {
    std::string word(max_word_length, 'a');
    for (int place = 3, rest = number; place >= 0; --place, rest /= 26)
      word[place] = letter_at(rest % 26);
    words.add(word);
  }
  const std::string text = std::move(words).finish().text();
  server.welcome();
  server.start_tournament(text, net::sha256(text));
  BOOST_TEST(server.link().closed);
  BOOST_TEST(contains(server.logged, "over the limit of 4,320,000"));
}

BOOST_AUTO_TEST_CASE(solutions_for_many_seats_are_refused_before_they_are_built) {
  WordList::Builder builder{0};
  Random random{1};
  for (int number = 0; number < 20'000; ++number) {
    std::string word(max_word_length, 'a');
    for (char& letter : word) letter = random.pick(LetterSet::first(26));
    builder.add(word);
  }
  const WordList words = std::move(builder).finish();
  BOOST_TEST(solve_game({.players = 2}, words, {}).dictionary->word_count() == 20'000U);
  BOOST_TEST(contains(refusal_of([&] { solve_game({.players = 64}, words, {}); }),
                      "over the limit of 256 MiB"));
}

BOOST_FIXTURE_TEST_CASE(cipher_jobs_wait_their_turn_while_moves_go_out, Minimax) {
  server.start_match();
  for (std::uint64_t id = 1; id <= bot::CipherJobQueue::max_jobs + 1; ++id)
    server.send(cipher_job(id));
  server.send(ScriptedServer::request(1, "gn"));
  auto heard = server.heard();
  BOOST_REQUIRE(heard.size() == 2U);
  BOOST_TEST(heard[0].cipher_answer().verdict() == CipherAnswer::VERDICT_REFUSED);
  BOOST_TEST(heard[1].has_reply());
  server.host.run_tasks();
  heard = server.heard();
  BOOST_REQUIRE(heard.size() == bot::CipherJobQueue::max_jobs);
  BOOST_TEST(heard[0].cipher_answer().verdict() == CipherAnswer::VERDICT_UNIQUE);
  BOOST_TEST(heard[0].cipher_answer().readings(0) == "ghost");
}

BOOST_FIXTURE_TEST_CASE(a_cipher_job_ends_at_its_deadline_or_with_its_link, Minimax) {
  server.start_match();
  server.send(cipher_job(1));
  server.wait(999ms);
  BOOST_TEST(server.heard().at(0).cipher_answer().verdict() == CipherAnswer::VERDICT_UNKNOWN);
  server.send(cipher_job(2));
  server.hang_up();
  time_to_redial(server);
  server.heard();
  server.host.run_tasks();
  BOOST_TEST(server.heard().empty());
}

BOOST_AUTO_TEST_CASE(a_bad_server_loses_its_link_and_nothing_more) {
  v1::ServerMessage ping;
  ping.mutable_ping();
  const std::vector<std::pair<std::string, std::function<void(ScriptedServer&)>>> misdeeds{
      {"longer than the limit", [](auto& server) { server.send_bytes("\xff\xff\xff\x7f"); }},
      {"not a message", [](auto& server) { server.send_bytes("\x02\x0a\x7f"); }},
      {"variant is unknown",
       [](auto& server) {
         server.rules.set_variant(static_cast<v1::Rules::Variant>(99));
         server.send(server.tournament_start());
       }},
      {"messages a second",
       [&](auto& server) {
         for (int count = 0; count <= proto::max_message_burst; ++count) server.send(ping);
       }},
      {"unread", [&](auto& server) {
         server.link().backlog = proto::max_unsent_bytes + 1;
         server.send(ping);
       }}};
  for (const auto& [complaint, misdeed] : misdeeds) {
    Minimax fixture;
    fixture.server.start_match();
    misdeed(fixture.server);
    BOOST_TEST(contains(fixture.server.logged, complaint));
    BOOST_TEST(fixture.server.link().closed);
    BOOST_TEST((time_to_redial(fixture.server) < 1s));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
