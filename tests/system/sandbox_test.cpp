// The guards around other people's programs, tried on files and listeners that the test made.

#include <boost/test/unit_test.hpp>

#include "tests/support/entries.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

/// Prints a line for each thing that it manages to do, and then plays.
constexpr std::string_view trying_bot = R"(
import os, socket, sys
def attempt(name, action):
    try:
        action()
        print("could", name, file=sys.stderr)
    except (OSError, KeyError):
        pass
attempt("write its folder", lambda: open("notes", "w").close())
attempt("write a temporary file", lambda: __import__("tempfile").TemporaryFile())
attempt("read another entry", lambda: open("{folder}/entries/other.py").read())
attempt("read the tokens", lambda: open("{folder}/tokens").read())
attempt("read the results", lambda: open("{folder}/db", "rb").read())
attempt("signal the listener", lambda: os.kill({pid}, 0))
attempt("reach the listener", lambda: socket.create_connection(("127.0.0.1", {port})))
attempt("see its token", lambda: os.environ["GHOST_TOKEN"])
attempt("change the words", lambda: os.write(os.open(os.environ["GHOST_WORDS"], os.O_WRONLY), b"x"))
if all(os.statvfs(path).f_flag & os.ST_RDONLY for path in ("/", "/usr", "/etc")):
    print("the system is read-only", file=sys.stderr)
try:
    open("{folder}/planted", "w").close()
except OSError:
    pass
)";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sandbox, Entries)

BOOST_AUTO_TEST_CASE(an_entry_reaches_only_what_is_its_own, *needs_sandbox()) {
  folder.write("tokens", "ann secret-1\n");
  Process listener{
      command("ghost-sim serve --listen :0", {"--words", words, "--db", folder.path("other.db")})};
  const std::string address = listener.await_log("listening on ");
  add("nosy/bot.ini", "command = python3 main.py");
  add("nosy/main.py",
      fmt::format(trying_bot, fmt::arg("folder", folder.path()), fmt::arg("pid", listener.pid()),
                  fmt::arg("port", address.substr(address.find(':') + 1))) +
          example("py"));
  add("other.py", example("py"));
  add("third.js", example("js"));
  add("fourth.sh", example("sh"));
  const auto managed = [&](const std::string& options) {
    std::filesystem::remove(folder.path("db"));
    const auto summary =
        json_of(contest("--matches 1 --lives 1 " + options,
                        {"--db", folder.path("db"), "--logs", folder.path("logs")}));
    for (const auto& bot : summary.at("bots").as_array())
      BOOST_TEST(number_at(bot, "/forfeits") == 0);
    return read_file(folder.path("logs/nosy.log"));
  };
  const std::string own = "could write its folder\ncould write a temporary file\n";
  BOOST_TEST(managed("") == own + "the system is read-only\n");
  BOOST_TEST(!std::filesystem::exists(folder.path("planted")));
  BOOST_TEST(!std::filesystem::exists(folder.path("entries/nosy/notes")));
  // The same attempts succeed without the sandbox, so they do test it.
  BOOST_TEST(
      managed("--no-sandbox")
          .starts_with(own +
                       "could read another entry\ncould read the tokens\ncould read the results\n"
                       "could signal the listener\ncould reach the listener\n"));
  BOOST_TEST(std::filesystem::exists(folder.path("planted")));
}

BOOST_AUTO_TEST_CASE(a_protobuf_entry_reaches_the_server_and_no_other_listener, *needs_sandbox()) {
  Process listener{
      command("ghost-sim serve --listen :0", {"--words", words, "--db", folder.path("other.db")})};
  const std::string address = listener.await_log("listening on ");
  add_protobuf_bot("ann");
  add("ann/bot.ini", "protocol = protobuf\ncommand = bash try.sh");
  add("ann/try.sh", fmt::format("true >/dev/tcp/127.0.0.1/{} && echo reached\n"
                                "exec /usr/bin/python3 bot.py\n",
                                address.substr(address.find(':') + 1)));
  for (const std::string sandbox : {"", "--no-sandbox"}) {
    const ProgramResult outcome = contest("--bot minimax --matches 2 " + sandbox);
    BOOST_TEST(number_at(json_of(outcome), "/bots/1/forfeits") == 0);
    BOOST_TEST(static_cast<bool>(contains(outcome.err, "[ann] reached")) == !sandbox.empty());
  }
}

BOOST_AUTO_TEST_CASE(a_link_shows_nothing_of_its_target, *needs_sandbox()) {
  add("ann/main.py", "print(open('secret').read())");
  std::filesystem::create_symlink(folder.write("secret", "hush"),
                                  folder.path("entries/ann/secret"));
  std::filesystem::create_directory_symlink(folder.path(), folder.path("entries/bob"));
  const ProgramResult outcome = contest("--bot minimax --bot random --matches 2");
  const auto absent = json_of(outcome, 1).at("absent");
  BOOST_TEST(absent.as_array().size() == 2U);
  BOOST_TEST((contains(outcome.out, "symbolic link") && !contains(outcome.err, "hush")));
}

BOOST_AUTO_TEST_CASE(a_typed_command_sees_no_rival_and_no_results_in_its_folder, *needs_sandbox()) {
  add("ann.py", "import os, sys; print(os.listdir('.'), file=sys.stderr)\n" + example("py"));
  const std::string enter = "cd " + folder.path("entries") + " && python3 ";
  add("bob.py", example("py"));
  const ProgramResult outcome =
      simulate("run --sandbox --matches 2", {"--line-bot", enter + "ann.py", "--line-bot",
                                             enter + "bob.py", "--db", folder.path("entries/db")});
  BOOST_TEST((outcome.status == 0 && contains(outcome.err, "['ann.py']")), outcome.err);
}

BOOST_AUTO_TEST_CASE(the_error_says_when_the_sandbox_hides_a_file, *needs_sandbox()) {
  add("ann.py", fmt::format("open('{}')", folder.write("model", "")));
  BOOST_TEST(contains(contest("--bot minimax --bot random --matches 2").out, "The sandbox hides"));
}

BOOST_AUTO_TEST_CASE(what_is_really_used_counts_against_the_limits, *needs_sandbox()) {
  const auto first = [](const std::string& statements) {
    return "import os, threading, time\n" + statements + '\n';
  };
  const std::string wait = "\ntime.sleep(1000)";
  add("forks.py", first("shared = b'x' * (60 << 20)\n"
                        "for _ in range(3): os.fork() or time.sleep(1000)") +
                      python_that("time.sleep(0.1)"));
  add("in_tmp.py", first("for n in range(10): open(('/tmp/%d', '/dev/shm/%d')[n % 2] % n, 'wb')"
                         ".write(b'x' * 2**24)" +
                         wait));
  add("on_disk.py", first("for n in range(30): open(str(n), 'wb').write(b'x' * 2**20)" + wait));
  add("threads.py", first("threading.stack_size(1 << 16)\n"
                          "for _ in range(600): threading.Timer(1000, print).start()"));
  const auto summary = json_of(
      contest("--bot minimax --matches 2 --lives 1 --memory-limit 128MiB --disk-limit 20MiB"), 1);
  BOOST_TEST(summary.at_pointer("/bots/1/name") == "forks");
  BOOST_TEST(number_at(summary, "/bots/1/restarts") == 0);
  std::map<std::string, std::string> reasons = reasons_for_absence(summary);
  BOOST_TEST(contains(reasons["in_tmp"], "passed its memory limit"));
  BOOST_TEST(contains(reasons["on_disk"], "passed its disk limit"));
  BOOST_TEST(contains(reasons["threads"], "passed its limit of processes"));
}

BOOST_AUTO_TEST_CASE(a_bot_that_passes_the_memory_limit_loses_only_that_round, *needs_sandbox()) {
  add("greedy.py",
      python_that(
          R"(if kind == "move" and " match=0 " in line: hoard = b"x" * (300 << 20); time.sleep(1000))"));
  add("modest.js", example("js"));
  for (const std::string sandbox : {"", "--no-sandbox"}) {
    const ProgramResult outcome = contest("--matches 4 --lives 1 --memory-limit 200MiB " + sandbox);
    const auto summary = json_of(outcome);
    BOOST_TEST((number_at(summary, "/bots/0/forfeits") == 1 &&
                number_at(summary, "/bots/1/forfeits") == 0));
    BOOST_TEST(contains(outcome.err, "greedy passed its memory limit"));
  }
}

BOOST_AUTO_TEST_CASE(without_a_sandbox_nothing_runs) {
  const std::string ran = folder.path("ran");
  add("ann.sh", ": >" + ran);
  for (const Words& bot :
       {Words{"--sandbox", "--line-bot", ": >" + ran}, Words{"--bots", folder.path("entries")}}) {
    Words line{"env", "PATH=" + folder.path(), program_file("ghost-sim"), "run", "--bot", "random"};
    line.insert(line.end(), bot.begin(), bot.end());
    const ProgramResult outcome = run(line);
    BOOST_TEST((outcome.status == 2 && contains(outcome.err, "needs bubblewrap")), outcome.err);
    BOOST_TEST(contains(outcome.err, "--no-sandbox"));
  }
  BOOST_TEST(!std::filesystem::exists(ran));
}

BOOST_AUTO_TEST_CASE(with_a_private_dictionary_other_peoples_bots_get_only_their_own_words) {
  add("ann.sh", "wc -l <\"$GHOST_WORDS\" >&2\n" + example("sh"));
  const std::string line = "--bot minimax --matches 1 --lives 1 --dictionary private";
  BOOST_TEST(!contains(contest(line).err, "[ann] 24\n"));
  BOOST_TEST(contains(contest(line, {"--bot-words", folder.write("few", "able\nacid\n")}).err,
                      "[ann] 2\n"));
  BOOST_TEST(contains(contest("--bot minimax --matches 1 --lives 1").err, "[ann] 24\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
