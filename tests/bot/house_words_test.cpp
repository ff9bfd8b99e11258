// How the bot shares house words among its matches, and what it does at its limits.
#include <boost/test/unit_test.hpp>

#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

v1::ServerMessage start_allowing(std::uint64_t id, const std::vector<std::string>& words) {
  v1::ServerMessage message = ScriptedServer::match_start(id);
  for (const std::string& word : words) message.mutable_match_start()->add_allowed_words(word);
  return message;
}

v1::ServerMessage start_with_same_words(std::uint64_t id) {
  v1::ServerMessage message = ScriptedServer::match_start(id);
  message.mutable_match_start()->set_same_house_words(true);
  return message;
}

/// Each is as long as a word can be, and starts with a Z.
std::vector<std::string> long_house_words(int count) {
  Random random{1};
  std::vector<std::string> words(count, "z");
  for (std::string& word : words) {
    while (word.size() < max_word_length) word += letter_at(random.below(26));
  }
  return words;
}

struct HouseWordsServer {
  HouseWordsServer() { server.start_match(); }
  std::string word_named(std::uint64_t match, std::string_view sequence) {
    v1::ServerMessage message = ScriptedServer::request(1, sequence, Question::word);
    message.mutable_request()->set_match_id(match);
    server.send(message);
    return server.heard().back().reply().text();
  }

  BaselineStrategy strategy{Baseline::minimax};
  ScriptedServer server{strategy};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(house_words, HouseWordsServer)

BOOST_AUTO_TEST_CASE(each_match_has_its_own_house_words_or_those_of_the_one_before) {
  server.send(start_allowing(2, {"zebra"}));
  server.send(start_allowing(3, {"zest"}));
  BOOST_TEST(word_named(9, "ze") == "");
  server.send(start_with_same_words(4));
  BOOST_TEST(word_named(9, "ze") == "zest");
  server.send(start_allowing(5, {"zebra"}));
  server.send(ScriptedServer::match_start(6));
  server.send(start_with_same_words(7));
  std::uint64_t match = 1;
  for (const char* word : {"", "zebra", "zest", "zest", "zebra", "", ""}) {
    BOOST_TEST(word_named(match++, "ze") == word);
  }
}

BOOST_AUTO_TEST_CASE(the_same_words_are_held_once_until_their_last_match_ends) {
  const SolvedGame game = solve_game({}, few_words(), {});
  bot::HouseWordsCache cache;
  auto first = cache.read(start_allowing(1, {"zebra"}).match_start(), game);
  const std::size_t bytes = cache.bytes();
  cache.read(start_allowing(2, {"zest"}).match_start(), game);
  BOOST_TEST(cache.bytes() > bytes);
  BOOST_TEST(cache.read(start_allowing(3, {"zebra"}).match_start(), game) == first);
  BOOST_TEST(cache.bytes() == bytes);
  first.reset();
  cache.clear();
  BOOST_TEST(cache.bytes() == 0U);
}

BOOST_AUTO_TEST_CASE(thousands_of_matches_with_many_house_words_fit_in_memory) {
  const std::vector<std::string> words = long_house_words(100);
  server.send(start_allowing(1, words));
  for (std::uint64_t id = 2; id <= 2000; ++id) server.send(start_with_same_words(id));
  BOOST_TEST(server.session.live_matches() == 2000U);
  BOOST_TEST(word_named(2000, words[7].substr(0, 10)) == words[7]);
}

BOOST_AUTO_TEST_CASE(at_its_memory_limit_the_bot_stays_and_answers) {
  server.rules.set_players(max_players);
  server.reconnect();
  std::vector<std::string> words = long_house_words(200);
  for (std::uint64_t id = 1; id <= 8; ++id) {
    words.pop_back();
    server.send(start_allowing(id, words));
  }
  BOOST_TEST(server.session.live_matches() < 8U);
  BOOST_TEST(contains(server.logged, "over the limit of 250 MiB"));
  BOOST_TEST(word_named(1, words[0].substr(0, 10)) == words[0]);
  BOOST_TEST(word_named(8, "ghos") == "ghost");
  BOOST_TEST(!server.link().closed);
}

BOOST_AUTO_TEST_CASE(minimax_answers_for_a_strategy_that_is_far_behind) {
  struct Slow final : Strategy {
    bool searches(const SolvedGame& /*game*/) const override { return true; }
    std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
      return std::make_unique<BaselinePlayer>(Baseline::random);
    }
  } slow;
  ScriptedServer other{slow};
  other.start_match();
  v1::ServerMessage request = ScriptedServer::request(0, "gn");
  for (std::uint64_t id = 0; id <= bot::AsyncStrategy::max_backlog; ++id) {
    request.mutable_request()->set_id(id);
    other.send(request);
  }
  other.wait({});
  const auto heard = other.heard();
  BOOST_TEST_REQUIRE(heard.size() == 1U);
  BOOST_TEST(heard[0].reply().id() == bot::AsyncStrategy::max_backlog);
  BOOST_TEST(heard[0].reply().text() == "a");
  BOOST_TEST(!other.link().closed);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
