#include <csignal>
#include <list>
#include <regex>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct Hosting {
  /// Returns once it is listening. Port 0 takes a free one.
  Process& serve(std::string_view line, Words more = {}) {
    more.insert(more.end(), {"--words", words, "--json", "--listen", address, "--move-time", "1m",
                             "--db", database});
    Process& server = processes.emplace_back(command("ghost-sim serve " + std::string{line}, more));
    address = server.await_log("listening on ");
    return server;
  }
  Process& play(std::string_view line, Words more = {}) {
    more.insert(more.end(), {"--server", address, "--json"});
    return processes.emplace_back(command("ghost-bot play " + std::string{line}, more));
  }
  std::string certificate(const std::string& name, const std::string& subject) const {
    const ProgramResult made = run(command(
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=" + subject,
        {"-keyout", folder.path(name + ".key"), "-out", folder.path(name)}));
    BOOST_REQUIRE_MESSAGE(made.status == 0, made.err);
    return folder.path(name);
  }

  TempFolder folder;
  std::string words = write_short_list(folder);
  std::string database = folder.path("results.db");
  std::string address = "127.0.0.1:0";
  std::list<Process> processes;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(serve_command, Hosting)

BOOST_AUTO_TEST_CASE(invited_bots_play_over_tls_and_no_token_is_logged) {
  const std::string trusted = certificate("trusted", "IP:127.0.0.1");
  const std::string tokens =
      folder.write("tokens", "ann hush-1-0123456789\r\nbob hush-2-0123456789\r\n");
  Process& server =
      serve("--matches 4 --cipher-jobs 2 --log-level debug",
            {"--tokens", tokens, "--tls-cert", trusted, "--tls-key", trusted + ".key"});

  const ProgramResult intruder =
      play("--name ann --token hush-2-0123456789", {"--tls-ca", trusted}).finish();
  BOOST_TEST((intruder.status == 1 && contains(intruder.err, "REASON_BAD_TOKEN")));
  const ProgramResult wary = play("--name ann --token hush-1-0123456789 --tls").finish();
  BOOST_TEST((wary.status == 1 && contains(wary.err, "does not verify")));

  Process& ann = play("--name ann --token hush-1-0123456789 --once", {"--tls-ca", trusted});
  play("--name bob --token hush-2-0123456789 --once --strategy random", {"--tls-ca", trusted});
  const ProgramResult outcome = server.finish();
  BOOST_TEST(number_at(json_of(outcome), "/cipher_jobs/correct") == 4);
  BOOST_TEST(number_at(json_of(ann.finish()), "/matches") == 4);
  BOOST_TEST(!contains(outcome.err + outcome.out + intruder.err + read_file(database), "hush"));
}

BOOST_AUTO_TEST_CASE(an_entrants_record_agrees_with_the_hosts_file) {
  const std::string record = folder.path("ann.db");
  Process& server = serve("--matches 6 --concurrency 1 --opening 1 --allow gnu,gnome --ban gnat");
  Process& ann = play("--name ann --once --strategy random --record " + record);
  play("--name bob --once --strategy minimax");
  json_of(server.finish());
  json_of(ann.finish());
  const auto report_on_ann = [](const std::string& path) {
    // Each side notes the time at which it stored a match.
    return std::regex_replace(run({"ghost-sim", "report", path, "--bot", "ann"}).out,
                              std::regex{R"(\d{4}-\d\d-\d\d [\d:]{8})"}, "TIME");
  };
  BOOST_TEST(contains(report_on_ann(record), "Lost matches"));
  BOOST_TEST(report_on_ann(record) == report_on_ann(database));
  const ProgramResult summary =
      run({"ghost-sim", "report", record, "--html", folder.path("ann.html")});
  BOOST_TEST((summary.status == 0 && contains(summary.out, "ann's own record")));
  BOOST_TEST(contains(read_file(folder.path("ann.html")), "bob"));
}

BOOST_AUTO_TEST_CASE(each_entrant_learns_its_rank_and_rating) {
  Process& server = serve("--entrants 3 --matches 4");
  play("--name ann --once --strategy minimax --bot-version 2.1");
  Process& bob = play("--name bob --once --strategy random");
  Process cat{command("ghost-bot play --name cat --once --strategy random --server " + address)};
  const auto summary = json_of(server.finish());
  const auto told = json_of(bob.finish()).at("standings");
  for (const std::string key : {"/rank", "/rating/elo", "/rating/low", "/wins", "/rounds_lost"}) {
    BOOST_TEST(number_at(told, key) == number_at(summary, "/bots/1" + key), key);
  }
  BOOST_TEST(number_at(told, "/field_size") == 3);
  BOOST_TEST(told.at_pointer("/leaders/0/version") == "2.1");
  BOOST_TEST(contains(cat.finish().out, " of 3, rated "));
}

BOOST_AUTO_TEST_CASE(a_bot_for_one_tournament_gives_up_on_a_server_that_has_gone) {
  Process& server = serve("");
  server.signal(SIGKILL);
  server.finish();
  const ProgramResult outcome = play("--once --give-up-after 100ms").finish();
  BOOST_TEST((outcome.status == 1 && contains(outcome.err, "--give-up-after")), outcome.err);
  BOOST_TEST(number_at(boost::json::parse(outcome.out), "/matches") == 0);
}

BOOST_AUTO_TEST_CASE(a_certificate_for_another_host_is_not_trusted) {
  const std::string other = certificate("other", "DNS:club.example");
  serve("", {"--tls-cert", other, "--tls-key", other + ".key"});
  const ProgramResult outcome = play("", {"--tls-ca", other}).finish();
  BOOST_TEST((outcome.status == 1 && contains(outcome.err, "mismatch")), outcome.err);
}

BOOST_AUTO_TEST_CASE(tls_on_one_side_only_is_pointed_out) {
  serve("");
  BOOST_TEST(contains(play("--tls").await_log("does only one side use "), "--tls"));
}

BOOST_AUTO_TEST_CASE(beyond_loopback_it_needs_tokens_or_leave_to_be_open) {
  const ProgramResult outcome =
      run(command("ghost-sim serve --listen 0.0.0.0:0", {"--db", database}));
  BOOST_TEST((outcome.status == 2 && contains(outcome.err, "--open-to-all")));
  BOOST_TEST(!std::filesystem::exists(database));
}

BOOST_AUTO_TEST_CASE(bots_outlast_a_killed_server_and_go_on_to_the_next_tournament) {
  const std::string line = "--entrants 3 --matches 100 --seed 5";
  Process& first = serve(line);
  Process& ann = play("--name ann --strategy random");
  play("--name bob --strategy minimax");
  // While this bot holds back its reply, the tournament cannot end before the kill.
  Process& stalling = play("--name cat --strategy contest --max-matches 1 --delay 1h");
  await_stored_matches(first, database, 1);
  for (Process* process : {&first, &stalling}) {
    process->signal(SIGKILL);
    process->finish();
  }
  play("--name cat --strategy contest");
  const auto resumed = json_of(serve(line + " --resume").finish());

  database = folder.path("next.db");
  const auto unbroken = json_of(serve(line).finish());
  BOOST_TEST(resumed.at("digest") == unbroken.at("digest"));
  BOOST_TEST(number_at(resumed, "/matches") == 300);
  ann.await_log("the tournament is over");
  ann.await_log("the tournament is over");
  ann.signal(SIGTERM);
  BOOST_TEST(number_at(json_of(ann.finish()), "/tournaments") == 2);
}

BOOST_AUTO_TEST_CASE(a_bot_that_is_told_to_stop_finishes_its_matches_and_keeps_its_memory) {
  Process& server = serve("--matches 100000000");
  const Words remembering{"--memory", folder.path("memory")};
  Process& ann = play("--name ann --strategy champion", remembering);
  play("--name bob --strategy random");
  await_stored_matches(server, database, 1);
  ann.signal(SIGTERM);
  BOOST_TEST(ann.finish().status == 0);
  // The file that is written at the start has no opponent in it.
  BOOST_TEST(contains(read_file(folder.path("memory")), "\nprofile "));
  play("--name ann --strategy champion", remembering);
  server.await_log("ann is back");
  server.signal(SIGINT);
  BOOST_TEST(number_at(json_of(server.finish()), "/bots/0/forfeits") == 0);
}

BOOST_AUTO_TEST_CASE(a_guest_gets_no_hint_and_quits_without_a_forfeit) {
  Process& server = serve("--matches 1000000");
  play("--strategy minimax");
  const ProgramResult guest =
      run(command("ghost-bot play --strategy human --server " + address), "hint\n/quit\n");
  BOOST_TEST((guest.status == 0 && contains(guest.err, "Hints are off")), guest.err);
  server.signal(SIGINT);
  const auto results = boost::json::parse(server.finish().out);
  BOOST_TEST(number_at(results, "/matches") >= 1);
  BOOST_TEST(number_at(results, "/links/disconnects") == 0);
  BOOST_TEST(number_at(results, "/bots/0/substitute_moves") > 0);
  BOOST_TEST(number_at(results, "/bots/1/substitute_moves") == 0);
}

BOOST_AUTO_TEST_CASE(a_strategy_with_no_memory_refuses_a_memory_file) {
  for (const std::string strategy : {"human", "minimax"}) {
    const ProgramResult outcome =
        play("--strategy " + strategy, {"--memory", folder.path("m")}).finish();
    BOOST_TEST((outcome.status == 2 && contains(outcome.err, "no memory to keep")), outcome.err);
  }
}

BOOST_AUTO_TEST_CASE(running_out_of_descriptors_is_survived_and_explained) {
  Process server{command("prlimit --nofile=40", {program_file("ghost-sim"), "serve", "--listen",
                                                 address, "--json", "--words", words, "--db",
                                                 database, "--matches", "2", "--move-time", "1m"})};
  address = server.await_log("listening on ");
  const std::string port = address.substr(address.find(':') + 1);
  Process crowd{
      {"bash", "-c",
       "for i in {1..60}; do exec {fd}<>/dev/tcp/127.0.0.1/" + port + "; done; exec sleep 1000"}};
  BOOST_TEST(contains(server.await_log("cannot accept"), "ulimit -n"));
  crowd.signal(SIGKILL);
  play("--name ann --once");
  play("--name bob --once");
  BOOST_TEST(number_at(json_of(server.finish()), "/matches") == 2);
}

BOOST_AUTO_TEST_CASE(every_example_config_works) {
  const auto config = [](const char* name) { return source_file("configs").append(name).string(); };
  BOOST_TEST(std::distance(std::filesystem::directory_iterator{source_file("configs")}, {}) == 7);
  for (const char* name : {"demo.ini", "compare.ini", "private.ini"}) {
    const auto results =
        json_of(run(command("ghost-sim run --matches 2 --move-time 1m --json --config",
                            {config(name), "--words", words})));
    BOOST_TEST(number_at(results, "/matches") >= 2, name);
  }
  // Whether its thresholds are met depends on the machine.
  const ProgramResult gate = run(command("ghost-sim load --duration 50ms --json --config",
                                         {config("load.ini"), "--words", words}));
  BOOST_TEST((gate.status == 0 || gate.status == 3), gate.err);
  BOOST_TEST(number_at(boost::json::parse(gate.out), "/target_rate") == 20'000);

  const auto ladder = json_of(
      run(command("ghost-sim ladder --duration 1ms --listen :0 --http 127.0.0.1:0 --json --config",
                  {config("ladder.ini"), "--words", words, "--db", folder.path("ladder.db")})));
  BOOST_TEST(ladder.at_pointer("/bots/0/name") == "minimax");

  const std::string tokens =
      folder.write("tokens", "casper first-0123456789\nbob second-0123456789\n");
  Process& server = serve("--entrants 2 --matches 2 --http 127.0.0.1:0",
                          {"--config", config("host.ini"), "--tokens", tokens});
  play("--token first-0123456789",
       {"--config", config("play.ini"), "--memory", folder.path("memory")});
  play("--name bob --token second-0123456789");
  BOOST_TEST(json_of(server.finish()).at_pointer("/bots/0/name") == "casper");
}

BOOST_AUTO_TEST_CASE(piped_words_serve_a_private_game_in_another_alphabet) {
  Process& server = serve("--matches 2 --alphabet es --dictionary private");
  play("--name bob --once --strategy random --words", {words});
  const ProgramResult ann = run(
      command("ghost-bot play --name ann --once --words - --server", {address}), "sueño\nnieve\n");
  BOOST_TEST(ann.status == 0, ann.err);
  BOOST_TEST(number_at(json_of(server.finish()), "/matches") == 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
