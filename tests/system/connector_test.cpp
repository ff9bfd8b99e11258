// A member who has only an invitation, Python and ghost_connect.py.

#include <csignal>

#include <boost/test/unit_test.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/standing_ladder.hpp"

namespace ghost::test {
namespace {

struct Member : StandingLadder {
  /// The address is a guess, which GHOST_SERVER corrects.
  std::string invite(const std::string& name) const {
    const ProgramResult invited =
        run({"ghost-sim", "invite", "--tokens", tokens, "--server", "127.0.0.1:1", name});
    BOOST_REQUIRE_MESSAGE(invited.status == 0, invited.err);
    return std::string{trim(invited.out)};
  }

  /// The lines that a bot is given, without their times, and then the tournament's digest.
  std::string transcript(const std::string& options, const std::string& flag,
                         const std::string& prefix) const {
    const std::string script = folder.write(
        "teeing.sh",
        fmt::format(
            "tee {} | grep --line-buffered -v ^verdict | python3 {} | sed -u 1s/ready/verdicts/",
            folder.path("lines"), source_file("proto/example/variant_bot.py").string()));
    const auto summary = json_of(
        simulate("run --seed 1 --matches 4 --lives 2 --concurrency 1 --bot random " + options,
                 {flag, prefix + " sh " + script, "--as", "Zoë"}));
    return run({"sed", "s/ time_ms=.*//", folder.path("lines")}).out +
           summary.at("digest").as_string().c_str();
  }

  std::string tokens = folder.path("tokens.txt");
  std::string connector = source_file("bot/connector/ghost_connect.py");
  std::string line_bot = source_file("proto/example/line_bot.py");
};

/// For a script that imports the connector.
void expect_to_pass(const char* script) {
  const std::string path = fmt::format("PYTHONPATH={}:{}", source_file("bot/connector").string(),
                                       program_file("../example").string());
  const ProgramResult outcome = run({"env", path, "/usr/bin/python3", "-B", source_file(script)});
  BOOST_TEST(outcome.status == 0, outcome.err);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(connector, Member)

BOOST_AUTO_TEST_CASE(code_that_changed_before_a_restart_is_another_version) {
  const std::string script = folder.path("mine.sh");
  for (const Words& program :
       {Words{"python3", connector, "sh", script},
        Words{program_file("ghost-bot"), "play", "--line-bot", "sh " + script}}) {
    std::filesystem::remove(database);
    // It replaces itself, and then crashes at its first turn.
    folder.write("mine.sh", fmt::format("read -r _; echo ready; read -r _; rm $0; "
                                        "echo exec python3 {} >$0; exit 1",
                                        line_bot));
    Process server{ladder("--listen :0 --bot minimax --reconnect-grace 1s")};
    const Process member{command("env GHOST_SERVER=" + server.await_log("listening on "), program)};
    await(server, [&] { return json_of(report("--json")).at("bots").as_array().size() == 3; });
    server.signal(SIGTERM);
    const auto summary = json_of(server.finish());
    BOOST_TEST(summary.at_pointer("/bots/1/version") != summary.at_pointer("/bots/2/version"));
  }
}

BOOST_AUTO_TEST_CASE(an_invitation_leads_to_a_rating_with_only_the_connector) {
  const std::string invitation = "GHOST_INVITATION=" + invite("Zoë O'Neil");
  Process server{ladder("--listen :0 --http 0 --bot minimax --tokens " + tokens)};
  const std::string download =
      folder.write("ghost_connect.py", http_get(await_page_port(server), "/ghost_connect.py"));
  const std::string address = "GHOST_SERVER=" + server.await_log("listening on ");
  // Without site packages, Python has only its standard library.
  Process member{{"env", invitation, address, "python3", "-S", download, "python3", line_bot}};
  member.await_log("is ranked ");
  member.signal(SIGINT);
  const ProgramResult outcome = member.finish();
  BOOST_TEST((outcome.status == 0 && contains(outcome.out, "0 by forfeit")), outcome.err);
  BOOST_TEST(contains(outcome.out, "of 2, "));

  // The same code is the same entrant, whichever program connects it.
  Process own{{"env", invitation, address, program_file("ghost-bot"), "play", "--line-bot",
               "python3 " + line_bot}};
  own.await_log("ranked ");
  server.signal(SIGTERM);
  const boost::json::array bots = json_of(server.finish()).at("bots").as_array();
  BOOST_TEST((bots.size() == 2 && bots[1].at("name").as_string().starts_with("Zoë O'Neil@")));
}

BOOST_AUTO_TEST_CASE(a_wrong_fingerprint_is_refused_before_the_token_is_sent) {
  std::string invitation = "GHOST_INVITATION=" + invite("ann");
  invitation.back() = invitation.back() == '0' ? '1' : '0';
  Process server{ladder("--listen :0 --log-level debug --bot minimax --tokens " + tokens)};
  const std::string address = "GHOST_SERVER=" + server.await_log("listening on ");
  for (const Words& program :
       {Words{"python3", connector, line_bot}, Words{program_file("ghost-bot"), "play"}}) {
    const ProgramResult outcome =
        run(command(fmt::format("env {} {}", invitation, address), program));
    BOOST_TEST((outcome.status == 1 && contains(outcome.err, "fingerprint")), outcome.err);
  }
  server.signal(SIGTERM);
  BOOST_TEST(!contains(server.finish().err, "ann "));
}

BOOST_AUTO_TEST_CASE(inviting_again_changes_no_token) {
  const std::string first = invite("ann");
  BOOST_TEST(invite("bob") != first);
  BOOST_TEST(invite("ann") == first);
  using enum std::filesystem::perms;
  for (const std::string& secret : {tokens, tokens + ".key"})
    BOOST_TEST((std::filesystem::status(secret).permissions() == (owner_read | owner_write)));
}

BOOST_AUTO_TEST_CASE(its_bytes_are_those_of_protobuf) {
  expect_to_pass("tests/system/connector_bytes.py");
}

BOOST_AUTO_TEST_CASE(its_waits_lose_no_cancellation) {
  expect_to_pass("tests/system/connector_waits.py");
}

BOOST_AUTO_TEST_CASE(it_passes_the_check) {
  const ProgramResult checked = run(command("ghost-sim check --move-time 1m --bot-command",
                                            {"python3 " + connector + ' ' + line_bot}));
  BOOST_TEST((checked.status == 0 && !contains(checked.out, "advice")), checked.out);
  BOOST_TEST(!contains(checked.err, "error"));
}

BOOST_AUTO_TEST_CASE(a_program_gets_the_same_lines_as_from_ghost_bot) {
  words = folder.write("words.txt", read_file(words) + "año\nañejo\nsueño\nñandú\nnube\n");
  for (const char* options : {"--no-repeats --allow zebra,añil --ban gnat --alphabet es",
                              "--players 3 --bot casual --opening 1",
                              "--variant superghost --rounds 3", "--variant superduperghost",
                              "--variant xghost --opening 1", "--variant spook --alphabet es"}) {
    BOOST_TEST(transcript(options, "--bot-command", "python3 " + connector) ==
               transcript(options, "--line-bot", ""));
  }
}

BOOST_AUTO_TEST_CASE(cut_links_change_no_result) {
  const std::string line = "run --seed 1 --matches 12 --opening 1 --bot random";
  const auto cut = json_of(simulate(
      line, {"--bot-command", fmt::format("python3 {} 1 python3 {} {}",
                                          source_file("tests/system/cutting_relay.py").string(),
                                          connector, line_bot)}));
  BOOST_TEST(number_at(cut, "/links/disconnects") >= 3);
  BOOST_TEST(cut.at("digest") == json_of(simulate(line, {"--line-bot", line_bot})).at("digest"));
}

BOOST_AUTO_TEST_CASE(a_crash_costs_one_round_and_a_banner_none) {
  const std::string crashing = folder.write(
      "crashing.py", "print('Loading words')\n" +
                         python_that(R"(if kind == "move" and " match=1 " in line: os.abort())"));
  const auto summary = json_of(simulate("run --matches 4 --lives 1 --bot random --bot-command",
                                        {"python3 " + connector + ' ' + crashing}));
  BOOST_TEST(number_at(summary, "/bots/1/forfeits") == 1);
  BOOST_TEST(summary.at_pointer("/bots/1/stray_line") == "'Loading words'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
