// The bot's own record of its matches.
#include <filesystem>

#include <boost/test/unit_test.hpp>
#include <fmt/ranges.h>

#include "tests/bot/scripted_server.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// A bot named "me" that records to `path`. Matches have two lives.
struct RecordingBot {
  explicit RecordingBot(const std::string& path) : file{path, "me", log} {
    server.rules.set_lives(2);
    server.welcome();
    server.start_tournament();
  }
  void let_it_store() {
    server.wait(time_between_writes);
    server.host.run_tasks();
  }

  cli::Log log;
  bot::RecordFile file;
  BaselineStrategy strategy{Baseline::minimax};
  ScriptedServer server{strategy, {.name = "me", .record = &file}};
};

struct RecordFolder {
  /// Each match's names, and any house words.
  std::string stored(std::string_view name = "me.db") const {
    const Database database{folder.path(name), Sqlite::Access::read};
    std::string text;
    database.for_each_match([&](const MatchRecord& match) {
      for (const BotId bot : match.fixture.seating) {
        text += database.plan().entrants[index(bot)].name + ' ';
      }
      text += fmt::format(
          "{};", fmt::join(match.house_words.value_or(SharedHouseWords{}).lists().banned, ","));
    });
    return text;
  }

  TempFolder folder;
  std::string path = folder.path("me.db");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(record, RecordFolder)

BOOST_AUTO_TEST_CASE(only_a_worker_writes_and_moves_go_on_while_it_waits) {
  RecordingBot bot{path};
  bot.server.win_match(1);
  bot.server.wait(1s);
  bot.server.win_match(2, "cat");
  bot.server.send(ScriptedServer::request(1, "gn"));
  BOOST_TEST(bot.server.heard().back().reply().text() == "a");
  BOOST_TEST(std::filesystem::file_size(path) == 0U);
  bot.server.host.run_tasks();
  BOOST_TEST(stored() == "me you ;");
  bot.let_it_store();
  BOOST_TEST(stored() == "me you ;me cat ;");
}

BOOST_AUTO_TEST_CASE(a_match_that_is_told_again_is_stored_once_and_whole) {
  RecordingBot bot{path};
  bot.server.win_match(2, "cat");
  bot.server.send(ScriptedServer::match_start(1));
  bot.server.send(ScriptedServer::verdict(0, "gn", 1, Reason::late));
  bot.server.reconnect();
  bot.server.win_match(2, "cat");
  bot.server.win_match(1);
  bot.server.session.close_record();
  BOOST_TEST(stored() == "me cat ;me you ;");
  BOOST_TEST(!std::filesystem::exists(path + "-wal"));
}

BOOST_AUTO_TEST_CASE(a_restarted_bot_adds_to_its_file_and_equal_names_stay_apart) {
  for (const char* opponent : {"you", "me", "you"}) {
    RecordingBot bot{path};
    bot.server.win_match(1, opponent);
    bot.let_it_store();
  }
  BOOST_TEST(stored() == "me you ;me me (2) ;me you ;");
}

BOOST_AUTO_TEST_CASE(each_game_has_its_own_file) {
  folder.write("me.2.db", "This is somebody else's file.");
  RecordingBot bot{path};
  for (const auto& [lives, opponent] : {std::pair{2, "ann"}, {1, "bob"}, {2, "cat"}, {1, "dan"}}) {
    bot.server.rules.set_lives(lives);
    bot.server.start_tournament();
    bot.server.win_match(1, opponent);
  }
  bot.server.session.close_record();
  BOOST_TEST(stored() == "me ann ;me cat ;");
  BOOST_TEST(stored("me.3.db") == "me bob ;me dan ;");
}

BOOST_AUTO_TEST_CASE(a_match_keeps_its_house_words_and_its_order_of_play) {
  RecordingBot bot{path};
  for (const std::string word : {"gnat", "gnat", "", "able"}) {
    v1::ServerMessage message = ScriptedServer::match_start(1);
    if (!word.empty()) message.mutable_match_start()->add_banned_words(word);
    bot.server.send(message);
    // By the rules, seat 1 would open the second round.
    for (const int round : {0, 1}) {
      bot.server.send(ScriptedServer::verdict(round, "gnaw", 1, Reason::completed_word));
    }
    message.mutable_match_end()->set_match_id(1);
    bot.server.send(message);
  }
  bot.server.session.close_record();
  BOOST_TEST(stored() == "me you gnat;me you gnat;me you ;me you able;");
  const auto match = Database{path, Sqlite::Access::read}.match(1).value_or(MatchRecord{});
  BOOST_TEST(match.house_words.value_or(SharedHouseWords{}).lists().banned ==
             std::vector<std::string>{"gnat"});
  BOOST_TEST(index(match.verdicts.at(1).round.last_mover()) == 1);
}

BOOST_AUTO_TEST_CASE(a_match_that_does_not_add_up_is_left_out_with_a_warning) {
  RecordingBot bot{path};
  v1::ServerMessage end;
  end.mutable_match_end()->set_match_id(1);
  v1::ServerMessage unexplained = ScriptedServer::verdict(0, "gn", 1, Reason::late);
  unexplained.mutable_round_end()->clear_reason();
  for (const auto& message : {ScriptedServer::match_start(1), end, ScriptedServer::match_start(1),
                              unexplained, ScriptedServer::verdict(1, "", 1, Reason::late), end}) {
    bot.server.send(message);
  }
  bot.server.win_match(2, "cat");
  bot.server.session.close_record();
  BOOST_TEST(stored() == "me cat ;");
  BOOST_TEST(contains(bot.server.logged, "not recorded, as it ends before its last round"));
  BOOST_TEST(contains(bot.server.logged, "not recorded, as a round is unknown"));
}

BOOST_AUTO_TEST_CASE(matches_wait_while_the_disk_fails) {
  std::filesystem::create_directory(folder.path("disk"));
  RecordingBot bot{folder.path("disk/me.db")};
  std::filesystem::remove_all(folder.path("disk"));
  bot.server.win_match(1);
  bot.let_it_store();
  bot.server.win_match(2, "cat");
  BOOST_TEST(contains(bot.server.logged, "matches are waiting to be recorded"));
  BOOST_CHECK_THROW(bot.server.session.close_record(), std::runtime_error);

  std::filesystem::create_directory(folder.path("disk"));
  bot.server.wait(BatchWriter<Batch>::retry_time);
  bot.server.host.run_tasks();
  bot.let_it_store();
  BOOST_TEST(stored("disk/me.db") == "me you ;me cat ;");
}

BOOST_AUTO_TEST_CASE(a_file_that_is_not_this_bots_record_is_refused_at_once) {
  const auto refusal = [](const std::string& file, const std::string& name) {
    return refusal_of([&] { const bot::RecordFile opened{file, name, {}}; });
  };
  {
    RecordingBot bot{path};
    bot.server.win_match(1);
    bot.let_it_store();
    BOOST_TEST(contains(refusal(path, "me"), "is in use"));
  }
  BOOST_TEST(contains(refusal(path, "you"), "is the record of 'me'"));
  ResultsFile{folder.path("club.db"), OpenMode::create}.open_for({.entrants = {{"me"}, {"you"}}},
                                                                 few_words());
  BOOST_TEST(contains(refusal(folder.path("club.db"), "me"), "holds a server's tournament"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
