// Other people's programs in a tournament: line bots, folders of entries, crashes and stray
// processes.

#include "tests/support/entries.hpp"

#include <csignal>
#include <map>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {

BOOST_FIXTURE_TEST_SUITE(entries, Entries)

BOOST_AUTO_TEST_CASE(a_folder_of_twelve_mixed_bots_just_runs) {
  add("ada.py", example("py"));
  add("bob.js", example("js"));
  add("cy.sh", example("sh"));
  add("dee/run", example("py"));
  add("eve/bot.ini", "\xef\xbb\xbfname = Eve Online\r\ncommand = node main.js\r\n");
  add("eve/main.js", example("js"));
  add_protobuf_bot("fay");
  add("broken.py", "def oops(:\n");
  add("quits.js", "console.error('loading');");
  add("crashes.py",
      python_that(
          R"(if kind == "move" and " round=0 " in line and " seat=0 " in line: os.abort())"));
  add("floods.py",
      python_that(R"(sys.stderr.write("\x1b[2J" + "noise\n" * 50000); print("# remark"))"));
  add("slow.py", python_that("sum(range(10**6))"));
  add("rude.sh", "while read -r _; do echo 'no idea'; done");
  add("README.md", "Entries");
  const std::string database = folder.path("contest.db");
  const ProgramResult outcome = contest("--matches 2 --lives 1 --start-time 5m",
                                        {"--db", database, "--logs", folder.path("logs")});

  const auto summary = json_of(outcome, 1);
  BOOST_TEST((summary.at("complete").as_bool() && number_at(summary, "/matches") == 90));
  BOOST_TEST(summary.at_pointer("/absent/0/name") == "broken");
  BOOST_TEST(contains(summary.at_pointer("/absent/0/reason").as_string(), "SyntaxError"));
  BOOST_TEST(summary.at_pointer("/absent/1/name") == "quits");
  BOOST_TEST(contains(summary.at_pointer("/absent/1/reason").as_string(),
                      "before it could play\nloading"));
  std::string failures;
  for (const auto& bot : summary.at("bots").as_array()) {
    failures += fmt::format("{} {}/{}, ", std::string_view{bot.at("name").as_string()},
                            number_at(bot, "/forfeits"), number_at(bot, "/restarts"));
  }
  // Each opens nine rounds. `crashes` opens against `rude` too, so `rude` gets 17 questions.
  BOOST_TEST(failures ==
             "ada 0/0, bob 0/0, crashes 9/9, cy 0/0, dee 0/0, Eve Online 0/0, fay 0/0, floods 0/0, "
             "rude 17/0, slow 0/0, ");

  BOOST_TEST(contains(outcome.err, "crashes was killed by SIGABRT, and is restarted"));
  BOOST_TEST((!contains(outcome.err, "\x1b") && !contains(outcome.err, "Terminated")));
  BOOST_TEST(contains(read_file(folder.path("logs/broken.log")), "SyntaxError"));
  const std::string flood = read_file(folder.path("logs/floods.log"));
  BOOST_TEST(
      (flood.size() < 1'100'000 && !contains(flood, "\x1b") && contains(flood, "# remark\n")));

  const auto stored = json_of(run({"ghost-sim", "report", database, "--json"}));
  BOOST_TEST(
      (stored.at("bots") == summary.at("bots") && stored.at("absent") == summary.at("absent")));
  BOOST_TEST(contains(run({"ghost-sim", "report", database, "--bot", "rude"}).out, "no idea"));
}

BOOST_AUTO_TEST_CASE(a_silent_bot_is_told_that_it_may_not_have_flushed) {
  const ProgramResult outcome =
      simulate("run --start-time 1ms", {"--line-bot", "sleep 1000", "--line-bot", "sleep 1001"});
  BOOST_TEST(contains(outcome.err, "or did not flush its output, within 1ms (see --start-time)"));
}

BOOST_AUTO_TEST_CASE(a_resumed_contest_keeps_its_field) {
  for (const char* name : {"ann.sh", "bob.sh", "dee.sh"}) add(name, example("sh"));
  add("cy.sh", "exit 3");
  const Words stored{"--db", folder.path("contest.db"), "--logs", folder.path("entries/logs")};
  const auto first = json_of(contest("--matches 2 --lives 1", stored), 1);

  add("cy.sh", example("sh"));
  const ProgramResult mended = contest("--matches 2 --lives 1 --resume", stored);
  BOOST_TEST(json_of(mended, 1).at("bots") == first.at("bots"));
  BOOST_TEST((contains(mended.err, "cy.sh is left out") && !contains(mended.err, "logs is left")));

  add("bob.sh", "exit 3");
  BOOST_TEST(contains(contest("--matches 2 --lives 1 --resume", stored).err,
                      "'bob' is in this tournament and did not start"));
}

BOOST_AUTO_TEST_CASE(each_example_passes_the_check_and_all_three_play_alike) {
  std::map<std::string, int> digests;
  for (const std::string language : {"py", "js", "sh"}) {
    const Words bot{"--line-bot", source_file("proto/example/line_bot." + language)};
    const ProgramResult checked = run(command("ghost-sim check --move-time 1m", bot));
    BOOST_TEST((checked.status == 0 && !contains(checked.out, "advice")), checked.out);
    const auto summary =
        json_of(simulate("run --matches 4 --opening 1 --seed 1 --bot casual", bot));
    BOOST_TEST(summary.at_pointer("/bots/1/name") == "line_bot");
    BOOST_TEST(number_at(summary, "/bots/1/forfeits") == 0);
    ++digests[summary.at("digest").as_string().c_str()];
  }
  BOOST_TEST(digests.size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_protobuf_example_honours_the_seed_and_the_house_words) {
  const auto play = [&] {
    return json_of(simulate(
        "run --matches 6 --seed 1 --no-repeats --allow zzzzz --ban ghost,gnat --bot minimax",
        {"--bot-command", example_bot()}));
  };
  const auto summary = play();
  BOOST_TEST(summary.at("digest") == play().at("digest"));
  BOOST_TEST(number_at(summary, "/bots/1/rounds_lost_by_reason/failed_challenge") == 0);
}

BOOST_AUTO_TEST_CASE(a_line_bot_plays_under_load_and_on_any_server) {
  const std::string good = source_file("proto/example/line_bot.py");
  const auto load =
      json_of(simulate("load --duration 100ms --warm-up 0 --concurrency 8", {"--line-bot", good}));
  BOOST_TEST((number_at(load, "/illegal") == 0 && number_at(load, "/timed_out") == 0));

  Process server{command("ghost-sim serve --listen :0 --json --move-time 1m --matches 4 --lives 1",
                         {"--words", words, "--db", folder.path("db")})};
  const std::string address = server.await_log("listening on ");
  const std::string crashes = folder.write(
      "crashes.py", python_that(R"(if kind == "move" and " match=0 " in line: sys.exit("oh no"))"));
  Process ann{command("ghost-bot play --once --name ann --server " + address,
                      {"--line-bot", "python3 " + crashes})};
  const Process bob{command("ghost-bot play --once --name bob --server " + address)};
  BOOST_TEST(number_at(json_of(server.finish()), "/bots/0/forfeits") == 1);
  BOOST_TEST(contains(ann.finish().err, "[ann] oh no"));
}

BOOST_AUTO_TEST_CASE(bots_enter_in_the_order_and_under_the_names_of_the_command_line) {
  add("ann.py", example("py"));
  add("ann.sh", example("sh"));
  add("essay.docx", "");
  add("empty/notes.txt", "");
  const std::string own_name = program_file("ghost-bot").string() + " play --once --name ann";
  const auto summary = json_of(
      simulate("run --matches 1 --lives 1",
               {"--no-sandbox", "--bot-command", own_name, "--as", "first", "--bot", "random",
                "--as", "second", "--bots", folder.path("entries"), "--bot-command", own_name}),
      1);
  std::string names;
  for (const auto& bot : summary.at("bots").as_array())
    names.append(bot.at("name").as_string()).append(" ");
  BOOST_TEST(names == "first second ann ann.sh ");
  std::map<std::string, std::string> reasons = reasons_for_absence(summary);
  BOOST_TEST(contains(reasons["essay"], "not executable"));
  BOOST_TEST(contains(reasons["empty"], "no file 'run'"));
  BOOST_TEST(contains(reasons["ghost-bot"], "another bot is called 'ann'"));
}

BOOST_AUTO_TEST_CASE(a_banner_or_a_stray_line_costs_no_round_and_is_named) {
  add("banner.py", "print('Loading words')\n" + python_that("time.sleep(0.02)"));
  add("chatty.py", python_that(R"(if kind == "move" and " match=1 round=0" in line: )"
                               R"(print("thinking hard"); time.sleep(0.02))"));
  add("plain.py", example("py"));
  const std::string database = folder.path("db");
  const ProgramResult outcome = contest("--matches 2 --lives 2", {"--db", database});
  const auto summary = json_of(outcome);
  for (const auto& bot : summary.at("bots").as_array()) {
    BOOST_TEST(number_at(bot, "/forfeits") == 0);
    BOOST_TEST(number_at(bot, "/rounds_lost_by_reason/no_word") == 0);
  }
  const ProgramResult checked = run(command("ghost-sim check --move-time 1m", as_options()));
  BOOST_TEST((checked.status == 3 && contains(checked.out, "Loading words")), checked.out);
  BOOST_TEST(!contains(checked.out, "frame"));
  for (const std::string& text : {outcome.err, run({"ghost-sim", "report", database}).out}) {
    BOOST_TEST((contains(text, "'Loading words'") && contains(text, "'thinking hard'")), text);
  }
}

BOOST_AUTO_TEST_CASE(a_bot_that_always_crashes_is_given_up_and_decides_no_test) {
  const std::string script = folder.write("fragile.sh", "read -r _; echo ok; read -r _; exit 9");
  const auto summary =
      json_of(simulate("run --sprt --opening 1 --bot minimax", {"--line-bot", "sh " + script}), 1);
  BOOST_TEST(number_at(summary, "/bots/1/restarts") == 9);
  BOOST_TEST(summary.at_pointer("/bots/1/given_up") == "exited with status 9");
  BOOST_TEST(summary.at_pointer("/sprt/decision") == "undecided");
}

BOOST_AUTO_TEST_CASE(nothing_that_a_bot_started_outlives_the_run) {
  for (const int signal : {SIGTERM, SIGHUP, SIGPIPE, SIGKILL}) {
    // Every stray process holds the lock, so it can be taken only once all of them are gone.
    const std::string lock = folder.path("lock");
    const std::string strays =
        "exec 9>>" + lock +
        "; flock -s 9; trap '' TERM HUP; setsid sleep 1000 & (timeout 1000 sleep 1000 &); ";
    Process runner{command("ghost-sim run --matches 100000000 --move-time 1m",
                           {"--words", words, "--bot-command", strays + example_bot(), "--line-bot",
                            strays + source_file("proto/example/line_bot.sh").string()})};
    runner.await_log("playing");
    BOOST_TEST(run({"flock", "--nonblock", lock, "true"}).status == 1);
    runner.signal(signal);
    runner.finish();
    BOOST_TEST(
        run({"flock", signal == SIGTERM ? "--nonblock" : "--timeout=100", lock, "true"}).status ==
            0,
        "signal " << signal);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
