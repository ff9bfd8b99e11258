// What a club's host does to a ladder while it runs.

#include <csignal>

#include <boost/test/unit_test.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/preconditions.hpp"
#include "tests/support/standing_ladder.hpp"

namespace ghost::test {

BOOST_FIXTURE_TEST_SUITE(season, StandingLadder)

BOOST_AUTO_TEST_CASE(a_backup_and_even_a_plain_copy_have_the_matches) {
  Process server{ladder("--bot minimax --bot random")};
  await_stored_matches(server, database, 20);
  const std::string backup = folder.path("backup.db");
  BOOST_TEST(run({"ghost-sim", "backup", database, backup}).status == 0);
  BOOST_TEST(stored_matches(backup) >= 20);
  BOOST_TEST(contains(run({"ghost-sim", "backup", database, backup}).err, "already exists"));
  await(server, [&] { return stored_matches(folder.write("copy.db", read_file(database))) >= 20; });
}

BOOST_AUTO_TEST_CASE(new_and_changed_entries_join_at_a_hangup) {
  add("ann.py", example("py"));
  Process server{ladder("--bot minimax", as_options())};
  await_stored_matches(server, database, 2);
  add("ann.py", "# mended\n" + example("py"));
  add("bob.sh", example("sh"));
  add("cy.c", "not a program");
  server.signal(SIGHUP);
  await(server, [&] {
    const boost::json::array bots = json_of(report("--json")).at("bots").as_array();
    return bots.size() == 4 && number_at(bots[2], "/matches") * number_at(bots[3], "/matches") > 0;
  });
  server.signal(SIGTERM);
  const ProgramResult outcome = server.finish();
  BOOST_TEST(contains(outcome.err, "cy.c: cannot be started"));
  const auto summary = json_of(outcome);
  BOOST_TEST(summary.at_pointer("/bots/1/name").as_string().starts_with("ann@"));
  BOOST_TEST(summary.at_pointer("/bots/1/current") == false);
  for (const auto& bot : summary.at("bots").as_array())
    BOOST_TEST(number_at(bot, "/forfeits") == 0);
  BOOST_TEST(contains(report("").out, "(old version)"));
}

BOOST_AUTO_TEST_CASE(an_entry_that_is_changed_and_does_not_start_plays_on_as_it_was,
                     *needs_sandbox()) {
  add("ann.py", example("py"));
  Process server{ladder("--bot minimax --settled-after 1000000", as_options())};
  await_stored_matches(server, database, 2);
  add("ann.py", "def (");
  server.signal(SIGHUP);
  server.await_log("its earlier version plays on");
  await_stored_matches(server, database, stored_matches(database) + 100);
  server.signal(SIGTERM);
  BOOST_TEST(json_of(server.finish()).at("bots").as_array().size() == 2U);
}

BOOST_AUTO_TEST_CASE(entrants_are_renamed_and_hidden_while_it_runs) {
  Process server{
      ladder("--http 0 --title Spring --bot minimax --bot random --as rude-name "
             "--bot contest --as tpyo")};
  const std::uint16_t port = await_page_port(server);
  await_stored_matches(server, database, 30);
  const auto entrant = [&](const std::string& line) {
    return run(command("ghost-sim entrant " + database + ' ' + line));
  };
  BOOST_TEST(contains(entrant("rename tpyo minimax").err, "is taken"));
  BOOST_TEST((entrant("hide rude-name").status == 0 && entrant("rename tpyo typo").status == 0));
  await(server, [&] { return shows(port, "/state", "typo") && !shows(port, "/state", "rude"); });
  for (const char* path : {"/state", "/metrics", "/bots/0", "/bots/1", "/bots/2", "/matches/0",
                           "/matches/2", "/matches/4"}) {
    BOOST_TEST(!shows(port, path, "rude-name"), path);
  }
  BOOST_TEST(shows(port, "/state", "Spring"));
  server.signal(SIGTERM);
  const auto summary = json_of(server.finish());
  report("--html " + folder.path("page.html"));
  BOOST_TEST(read_file(folder.path("page.html")).find("rude-name") == std::string::npos);
  BOOST_TEST(entrant("show rude-name").status == 0);
  const auto shown = json_of(report("--json"));
  BOOST_TEST(shown.at("digest") == summary.at("digest"));
  BOOST_TEST((shown.at_pointer("/bots/1/name") == "rude-name" &&
              shown.at_pointer("/bots/2/name") == "typo"));
}

BOOST_AUTO_TEST_CASE(a_ladder_goes_on_with_its_own_words_and_takes_further_bans) {
  const auto play_on = [&](const Words& line) {
    Process server{line};
    await_stored_matches(server, database, stored_matches(database) + 20);
    server.signal(SIGTERM);
    return json_of(server.finish());
  };
  play_on(ladder("--bot minimax --bot random"));
  const std::string first = report("--match 0").out;
  const auto summary = play_on(command(
      "ghost-sim ladder --json --opening 1 --lives 1 --move-time 1m --bot minimax --bot random "
      "--ban able,gnat,dream,early,eagle --db",
      {database}));
  BOOST_TEST(summary.at("digest") == json_of(report("--json")).at("digest"));
  BOOST_TEST(report("--match 0").out == first);
  BOOST_TEST(contains(run(ladder("--bot minimax --bot random")).err, "banned-words"));
}

BOOST_AUTO_TEST_CASE(a_member_sees_the_latest_losses_and_replays_them) {
  Process server{ladder("--listen :0 --bot minimax")};
  const std::string record = folder.path("own.db");
  const std::string line_bot = source_file("proto/example/line_bot.py");
  Process bot{
      command("ghost-bot play --name ann --json --server " + server.await_log("listening on "),
              {"--record", record, "--line-bot", line_bot})};
  await_stored_matches(bot, record, 30);
  bot.signal(SIGHUP);
  BOOST_TEST(number_at(json_of(bot.finish()), "/matches") >= 30);
  BOOST_TEST(number_at(json_of(report("--json --since 1d")), "/matches") >= 30);
  BOOST_TEST(number_at(json_of(report("--json --since 2999-01-01")), "/matches") == 0);

  const auto own = json_of(run({"ghost-sim", "report", record, "--bot", "ann", "--json"}));
  const auto lost = static_cast<int>(number_at(own, "/lost_matches/0"));
  const ProgramResult replayed = run(command(fmt::format("ghost-sim check --match {}", lost),
                                             {"--replay", record, "--line-bot", line_bot}));
  BOOST_TEST(replayed.status == 0, replayed.out + replayed.err);
}

BOOST_AUTO_TEST_CASE(a_page_answers_only_to_names_that_its_host_gave_or_uses) {
  Process server{ladder("--bot minimax --bot random --http 0 --http-name club.example")};
  const std::uint16_t port = await_page_port(server);
  const auto status_for = [&](const char* host) {
    return HttpClient{port}
        .exchange(fmt::format("GET /state HTTP/1.1\r\nHost: {}\r\n\r\n", host))
        .substr(9, 3);
  };
  for (const char* host : {"localhost:80", "127.0.0.1", "[::1]:80", "Club.Example:8443"})
    BOOST_TEST(status_for(host) == "200", host);
  for (const char* host : {"other.example", "club.example.other.example", "127.0.0.1.example"})
    BOOST_TEST(status_for(host) == "403", host);
  server.await_log("--http-name");
}

BOOST_AUTO_TEST_CASE(a_bot_without_a_name_joins_although_a_house_bot_has_its_strategy) {
  Process server{ladder("--listen :0 --bot champion")};
  const Words play = command("ghost-bot play --server " + server.await_log("listening on "));
  const Process nameless{play};
  server.await_log("champion-2 has joined");
  Words named = play;
  named.insert(named.end(), {"--name", "champion"});
  BOOST_TEST(contains(run(named).err, "is taken by a house bot"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
