#include <csignal>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct ShortList {
  Words sim(std::string_view line, Words more = {}) const {
    more.insert(more.end(), {"--words", words, "--json"});
    return command("ghost-sim " + std::string{line}, more);
  }

  TempFolder folder;
  std::string words = write_short_list(folder);
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(run_command, ShortList)

BOOST_AUTO_TEST_CASE(one_seed_gives_one_digest_on_both_transports_and_on_a_bad_network) {
  for (const std::string game :
       {"--bot minimax --bot contest --bot random --opening 1 --cipher-jobs 3",
        "--bot minimax --bot random --bot random --bot casual --players 3 --no-repeats --lives 2 "
        "--completion automatic --allow abzz --ban ghost,gnat",
        "--bot minimax,knows=0.7 --bot random,knows=0.7,name=Zoë --dictionary private"}) {
    const std::string line = "run --seed 7 --matches 6 --move-time 1m --reconnect-grace 1m " + game;
    const auto tcp = json_of(run(sim(line)));
    const auto direct = json_of(run(sim(line + " --transport direct")));
    const auto faulty =
        json_of(run(sim(line + " --lag 1ms --jitter 1ms --split-frames --drop-every 200ms")));
    BOOST_TEST(tcp.at("digest") == direct.at("digest"), game);
    BOOST_TEST(tcp.at("digest") == faulty.at("digest"), game);
    BOOST_TEST(tcp.at_pointer("/cipher_jobs/correct") == tcp.at_pointer("/cipher_jobs/submitted"));
    BOOST_TEST(direct.at_pointer("/cipher_jobs/correct") == tcp.at_pointer("/cipher_jobs/correct"));
  }
  const std::string line = "run --bot random --bot random --transport direct --seed ";
  BOOST_TEST(json_of(run(sim(line + "1"))).at("digest") !=
             json_of(run(sim(line + "2"))).at("digest"));
}

// The exact shares on wamerican, in percent. 0.9 is four standard errors at worst.
BOOST_AUTO_TEST_CASE(the_yardsticks_lose_their_known_shares_of_rounds) {
  struct Known {
    std::string player;
    std::string others;
    int players;
    double share;
  };
  for (const Known& known : {Known{"contest", "random", 2, 10.2},
                             {"minimax", "random", 2, 5.5},
                             {"contest", "minimax", 3, 58.2},
                             {"minimax", "contest", 4, 34.6}}) {
    Words line =
        command("ghost-sim run --transport direct --rounds 1 --matches 48000 --seed 1 --json",
                {"--players", std::to_string(known.players), "--bot", known.player});
    line.resize(line.size() + known.players - 1, known.others);
    const double share = number_at(json_of(run(line)), "/bots/0/rounds_lost") / 480;
    BOOST_TEST(std::abs(share - known.share) < 0.9, known.player << ": " << share);
  }
}

BOOST_AUTO_TEST_CASE(a_bot_that_is_too_slow_forfeits) {
  for (const std::string transport : {"tcp", "direct"}) {
    const auto results =
        json_of(run(sim("run --bot random,delay=1h --bot random,delay=1h --matches 4 "
                        "--rounds 1 --move-time 10ms --transport " +
                        transport)));
    BOOST_TEST(number_at(results, "/bots/0/forfeits") == 2);
    BOOST_TEST(results.at_pointer("/bots/1/name") == "random-2");
  }
}

BOOST_AUTO_TEST_CASE(the_python_example_and_a_command_with_its_own_name_play) {
  const std::string ours =
      program_file("ghost-bot").string() + " play --name own --strategy random --once";
  const auto results = json_of(run(sim("run --bot minimax --matches 4 --move-time 1m",
                                       {"--bot-command", example_bot(), "--bot-command", ours})));
  BOOST_TEST(number_at(results, "/matches") == 12);
  BOOST_TEST(results.at_pointer("/bots/1/name") == "bot");
  BOOST_TEST(results.at_pointer("/bots/2/name") == "own");
  BOOST_TEST(number_at(results, "/bots/1/forfeits") == 0);
}

BOOST_AUTO_TEST_CASE(a_command_that_ends_early_is_reported) {
  const ProgramResult outcome = run(sim("run --bot random", {"--bot-command", "exit 7"}));
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(contains(outcome.err, "('exit 7') exited with status 7 before it could play"));
}

BOOST_AUTO_TEST_CASE(a_command_gets_time_to_save_when_it_is_told_to_end) {
  const std::string saved = folder.path("saved");
  const std::string script = folder.write(
      "bot.sh", "trap 'echo all | cat >" + saved + "; exit' TERM\n" +
                    program_file("ghost-bot").string() + " play --once\nsleep 1000 & wait");
  json_of(run(sim("run --bot random --matches 2", {"--bot-command", "sh " + script})));
  BOOST_TEST(std::filesystem::exists(saved));
}

// `finish` returns only when all that share the runner's standard error have ended.
BOOST_AUTO_TEST_CASE(no_bot_outlives_the_runner) {
  const std::string stubborn = "trap '' TERM INT; sleep 1000 & " + example_bot() + "; sleep 1000";
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    Process runner{sim("run --bot random --matches 100000000", {"--bot-command", stubborn})};
    runner.await_log("playing");
    runner.signal(signal);
    const ProgramResult outcome = runner.finish();
    BOOST_TEST(outcome.status == (signal == SIGKILL ? 128 + SIGKILL : 1));
    if (signal != SIGKILL) BOOST_TEST(json_of(outcome, 1).at("bots").as_array().size() == 2U);
  }
}

BOOST_AUTO_TEST_CASE(a_bots_own_list_is_known_by_its_words) {
  const auto play_with = [&](const char* own_words) {
    return run(sim("run --dictionary private --matches 2 --resume --bot random --bot",
                   {"minimax,words=" + folder.write("own", own_words), "--db", folder.path("db")}));
  };
  BOOST_TEST(play_with("ghost\nable\n").status == 0);
  BOOST_TEST(play_with("able\r\nghost\r\n").status == 0);
  BOOST_TEST(contains(play_with("ghost\nacid\n").err, "cannot be resumed"));
  const ProgramResult piped = run(
      command("ghost-sim run --dictionary private --bot random,words=- --bot random"), "ghost\n");
  BOOST_TEST((piped.status == 2 && contains(piped.err, "save it in a file")));
}

BOOST_AUTO_TEST_CASE(a_sequential_test_stops_early) {
  const auto results =
      json_of(run(command("ghost-sim run --bot minimax --bot random --sprt --opening 2 --seed 1 "
                          "--transport direct --json")));
  BOOST_TEST((number_at(results, "/matches") > 0 && number_at(results, "/matches") < 5000));
}

BOOST_AUTO_TEST_CASE(a_person_plays_from_standard_input) {
  for (const std::string transport : {"tcp", "direct"}) {
    const ProgramResult outcome =
        run(sim("run --bot human --bot minimax --lives 1 --transport " + transport), "x\nxylem\n");
    BOOST_TEST(contains(outcome.err, "you had no word that starts with X"));
    BOOST_TEST(number_at(json_of(outcome), "/bots/1/wins") == 1);
  }
}

BOOST_AUTO_TEST_CASE(a_person_gets_hints_and_quits_with_the_finished_matches_saved) {
  for (const std::string transport : {"tcp", "direct"}) {
    const std::string database = folder.path(transport + ".db");
    // The person loses the first match by a bluff, and quits in the second.
    const ProgramResult outcome = run(sim("run --bot human --bot minimax --lives 1 --matches 4 "
                                          "--transport " +
                                              transport,
                                          {"--db", database}),
                                      "hint\nx\n\nquit\n");
    BOOST_TEST(contains(outcome.err, "Round 1 (with a hint)"));
    BOOST_TEST((!contains(outcome.err, "warning") && !contains(outcome.err, "No answer")),
               outcome.err);
    BOOST_TEST(number_at(json_of(outcome), "/matches") == 1);
    BOOST_TEST(number_at(json_of(outcome), "/bots/0/restarts") == 0);
    BOOST_TEST(stored_matches(database) == 1);
  }
}

BOOST_AUTO_TEST_CASE(the_end_of_a_persons_input_stops_the_run) {
  for (const std::string transport : {"tcp", "direct"}) {
    const ProgramResult outcome = run(
        sim("run --bot human --bot minimax --variant superghost --transport " + transport), "E");
    BOOST_TEST(contains(outcome.err, "You leave the game."), outcome.err);
    BOOST_TEST(number_at(json_of(outcome), "/matches") == 0);
  }
}

BOOST_AUTO_TEST_CASE(bad_usage_names_its_cause) {
  for (const auto& [line, cause] :
       {std::pair{"run --bot random", "a table has 2 seats"},
        {"run --bot random --bot genius", "'genius' is not a strategy"},
        {"run --bot random,knows=2 --bot random", "from 0 to 1"},
        {"run --bot random,name=a --bot random,name=a", "two bots are named 'a'"},
        {"run --dictionary private --bot random,words=/missing --bot random", "/missing"},
        {"run --bot random --bot random --move-time 5", "--move-time"},
        {"run --bot random --bot random --resume", "--resume needs --db"},
        {"run --bot random --bot random --opening 9", "lower --opening"},
        {"run --bot random --bot random --bot random --sprt", "exactly two"},
        {"run --bot random --bot-command x --transport direct", "needs --transport tcp"},
        {"run --bot random --bot browser,coach=me", "use hints, reviews or off"},
        {"load --bot browser", "plays in 'ghost-sim run'"},
        {"load --bot random --listen :0", "only one of"},
        {"load --baseline random --baseline-command x", "only one of --baseline"},
        {"load --baseline random --listen :0", "cannot be used with a baseline"},
        {"load --baseline random --sweep 1ms", "cannot be used with a baseline"},
        {"load --baseline random --rate 9 --threshold rate>8", "shows nothing"},
        {"load --threshold ratio.p50<2", "needs --baseline"},
        {"load --hgrm /missing/out.hgrm", "cannot be written"}}) {
    const ProgramResult outcome = run(sim(line));
    BOOST_TEST(outcome.status == 2, line);
    BOOST_TEST(contains(outcome.err, cause));
  }
}

BOOST_AUTO_TEST_CASE(load_measures_every_kind_of_request_and_sets_the_exit_status) {
  const std::string line =
      "load --rate 1000 --duration 200ms --move-time 1m --connections 2 --floor "
      "--mix move=6,challenge=3,cipher=1 --threshold illegal<1";
  const auto report = json_of(
      run(sim(line, {"--hgrm", folder.path("out.hgrm"), "--html", folder.path("out.html")})));
  BOOST_TEST(number_at(report, "/sent") + number_at(report, "/unsent") == 200);
  BOOST_TEST((report.at("answered") == report.at("sent") && number_at(report, "/illegal") == 0));
  for (const char* pointer : {"/kinds/challenge/answered", "/kinds/cipher/answered",
                              "/latency_us/p999", "/floor_us/p50"}) {
    BOOST_TEST(number_at(report, pointer) > 0, pointer);
  }
  BOOST_TEST(contains(read_file(folder.path("out.hgrm")), "Percentile"));
  BOOST_TEST(contains(read_file(folder.path("out.html")), "\"floor_us\""));
  const auto missed = json_of(
      run(sim("load --duration 50ms --move-time 1m --busy-poll --threshold max<0.001us")), 3);
  BOOST_TEST(missed.at_pointer("/thresholds/0/detail").as_string().ends_with("s"));
}

BOOST_AUTO_TEST_CASE(load_compares_a_bot_with_a_baseline) {
  const auto report = json_of(run(sim("load --baseline random --as old --bot random,delay=300ms "
                                      "--rate 1000 --duration 200ms --move-time 1m "
                                      "--threshold ratio.p50<1.2",
                                      {"--html", folder.path("out.html")})),
                              3);
  BOOST_TEST((report.at("title") == "random" && report.at_pointer("/baseline/title") == "old"));
  for (const std::string side : {"", "/baseline"}) {
    BOOST_TEST(number_at(report, side + "/sent") + number_at(report, side + "/unsent") == 100);
  }
  BOOST_TEST(report.at("comparison").as_object().size() == 3U);
  BOOST_TEST(contains(read_file(folder.path("out.html")), "\"comparison\""));
}

BOOST_AUTO_TEST_CASE(load_and_check_fail_if_no_bot_comes_or_answers) {
  const ProgramResult absent = run(sim("load --listen :0 --start-time 1ms"));
  BOOST_TEST((absent.status == 1 && contains(absent.err, "within 1ms (see --start-time)")));
  BOOST_TEST(run(command("ghost-sim check --listen :0 --start-time 1ms")).status == 3);
  const ProgramResult late = run(sim("load --bot random,delay=1m --move-time 1ms --duration 20ms"));
  BOOST_TEST(late.status == 1, late.err);
}

BOOST_AUTO_TEST_CASE(check_passes_good_bots_and_points_at_what_a_bad_one_gets_wrong) {
  const auto failures = [](const Words& bot, int status) {
    std::string points;
    const auto report = json_of(run(command("ghost-sim check --json --move-time 1m", bot)), status);
    for (const auto& point : report.at("points").as_array()) {
      if (point.at("result") == "failed") points.append(point.at("point").as_string()).append(" ");
    }
    return points;
  };
  const auto example_with = [&](const std::string& from, const std::string& to) -> Words {
    std::string source = read_file(example_bot());
    source.replace(source.find(from), from.size(), to);
    const std::string script = folder.write("bot.py", source);
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    return {"--bot-command", "PYTHONPATH=" + program_file("../example").string() + " " + script};
  };
  BOOST_TEST(failures({"--bot", "champion"}, 0) == "");
  BOOST_TEST(failures({"--bot-command", example_bot()}, 0) == "");
  BOOST_TEST(failures({"--bot-command", "true"}, 3) == "connect ");
  BOOST_TEST(failures(example_with("version=1", "version=0"), 3) == "hello ");
  BOOST_TEST(failures(example_with("message.ping.number", "1"), 3) == "ping ");
  BOOST_TEST(failures(example_with("1 << 20", "1 << 16"), 3) == "long ");
  BOOST_TEST(contains(failures(example_with("text=letter", "text=letter.upper()"), 3), "move "));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
