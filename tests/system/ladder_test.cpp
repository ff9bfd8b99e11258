#include <csignal>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/standing_ladder.hpp"

namespace ghost::test {

BOOST_FIXTURE_TEST_SUITE(ladder_command, StandingLadder)

BOOST_AUTO_TEST_CASE(kills_lose_and_double_nothing) {
  const Words house = ladder("--idle-rate 1000000 --bot minimax --bot random --bot contest");
  std::int64_t seen = 0;
  for (int kill = 0; kill < 4; ++kill) {
    Process server{house};
    await_stored_matches(server, database, seen + kill);
    seen = stored_matches(database);
    server.signal(SIGKILL);
    server.finish();
    BOOST_REQUIRE(stored_matches(database) >= seen);
    seen = stored_matches(database);
  }
  Process server{house};
  await_stored_matches(server, database, seen + 20);
  server.signal(SIGTERM);
  const auto summary = json_of(server.finish());
  const auto recount = json_of(report("--json"));
  BOOST_TEST(summary.at("bots") == recount.at("bots"));
  BOOST_TEST(summary.at("digest") == recount.at("digest"));
  BOOST_TEST(summary.at("bots").as_array().size() == 3U);
  BOOST_TEST(number_at(summary, "/bots/0/rating/elo") == 0);
}

BOOST_AUTO_TEST_CASE(a_guest_joins_over_tls_once_the_tokens_are_read_again) {
  const std::string certificate = folder.path("cert.pem");
  const std::string key = folder.path("key.pem");
  BOOST_REQUIRE(run(command("openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext "
                            "subjectAltName=IP:127.0.0.1",
                            {"-keyout", key, "-out", certificate}))
                    .status == 0);
  const std::string tokens = folder.write("tokens", "bob hush-2-0123456789\n");
  Process server{ladder("--listen :0 --http 0 --bot minimax --settled-after 30",
                        {"--tokens", tokens, "--tls-cert", certificate, "--tls-key", key})};
  const auto port = await_page_port(server);
  const Words ann = command(
      "ghost-bot play --name ann --token hush-1-0123456789 --bot-version 2 --strategy random "
      "--server",
      {server.await_log("listening on "), "--tls-ca", certificate});
  BOOST_TEST(contains(run(ann).err, "REASON_BAD_TOKEN"));

  folder.write("tokens", "ann,\n");
  server.signal(SIGHUP);
  server.await_log("the earlier tokens still hold");
  folder.write("tokens", "ann hush-1-0123456789\nbob hush-2-0123456789\n");
  server.signal(SIGHUP);
  server.await_log("it invites 2 bots");
  Process bot{ann};
  bot.await_log("ranked ");
  await(server, [&] { return shows(port, "/metrics", R"(ghost_entrant_rating{bot="ann@2"})"); });
  await_stored_matches(server, database, 30);
  server.signal(SIGTERM);
  BOOST_TEST(json_of(server.finish()).at_pointer("/bots/1/version") == "2");
  BOOST_TEST(!json_of(report("--bot ann@2 --json")).at("history").as_array().empty());
  BOOST_TEST(report("--html " + folder.path("ladder.html")).status == 0);
  BOOST_TEST(!contains(read_file(database), "hush"));
}

BOOST_AUTO_TEST_CASE(a_file_keeps_its_rules_and_its_kind) {
  BOOST_TEST(run(ladder("--duration 1ms --bot minimax --bot random")).status == 0);
  const ProgramResult other_rules = run(ladder("--no-repeats --bot minimax --bot random"));
  BOOST_TEST((other_rules.status == 2 && contains(other_rules.err, "no-repeats")));
  const ProgramResult tournament = run(command(
      "ghost-sim run --bot minimax --bot random --resume --db", {database, "--words", words}));
  BOOST_TEST((tournament.status == 2 && contains(tournament.err, "ladder")));
  BOOST_TEST(contains(run(ladder("--bot minimax")).err, "--listen"));
}

BOOST_AUTO_TEST_CASE(a_house_bot_that_keeps_failing_is_not_given_up) {
  const std::string script =
      folder.write("crash.sh", "read start; echo ready; read move; exit 3\n");
  Process server{ladder("--bot minimax --line-bot", {"sh " + script})};
  server.await_log("is tried again in a minute");
  server.signal(SIGTERM);
  const ProgramResult result = server.finish();
  BOOST_TEST(result.status == 1);
  BOOST_TEST(!contains(result.err, "is not started again"));
}

BOOST_AUTO_TEST_CASE(an_absent_house_bot_fails_the_run_though_the_others_play) {
  const ProgramResult result =
      run(ladder("--duration 1ms --bot minimax --bot random --bot-command false"));
  BOOST_TEST((result.status == 1 && !contains(result.err, "cannot open")));
}

BOOST_AUTO_TEST_CASE(visitors_seats_do_not_make_up_for_absent_bots) {
  const ProgramResult result =
      run(ladder("--players 3 --visitors 2 --http 0 --bot minimax --bot-command false"));
  BOOST_TEST((result.status == 1 && contains(result.err, "too few bots are there")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
