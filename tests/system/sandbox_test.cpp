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
attempt("read another entry", lambda: open("../other.py").read())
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

BOOST_AUTO_TEST_CASE(a_sandboxed_bot_reaches_only_what_is_its_own) {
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
  BOOST_TEST(managed("--sandbox --memory-limit 512MiB") == own + "the system is read-only\n");
  BOOST_TEST(!std::filesystem::exists(folder.path("planted")));
  // The same attempts succeed without the sandbox, so they do test it.
  BOOST_TEST(managed("").starts_with(
      own +
      "could read another entry\ncould read the tokens\ncould read the results\n"
      "could signal the listener\ncould reach the listener\n"));
  BOOST_TEST(std::filesystem::exists(folder.path("planted")));
}

BOOST_AUTO_TEST_CASE(a_sandboxed_protobuf_bot_reaches_the_server) {
  add("ann/bot.ini", "protocol = protobuf\ncommand = python3 bot.py");
  for (const std::string file : {"bot.py", "ghost_pb2.py"})
    add("ann/" + file, read_file(program_file("../example/" + file)));
  const std::string typed = "python3 " + folder.write("typed.py", example("py"));
  const auto summary = json_of(contest("--sandbox --matches 2", {"--line-bot", typed}));
  BOOST_TEST((number_at(summary, "/matches") == 2 && number_at(summary, "/bots/1/forfeits") == 0));
}

BOOST_AUTO_TEST_CASE(a_bot_that_passes_the_memory_limit_loses_only_that_round) {
  add("greedy.py",
      python_that(
          R"(if kind == "move" and " match=0 " in line: hoard = b"x" * (300 << 20); time.sleep(1000))"));
  add("modest.js", example("js"));
  for (const std::string sandbox : {"", "--sandbox"}) {
    const ProgramResult outcome = contest("--matches 4 --lives 1 --memory-limit 200MiB " + sandbox);
    const auto summary = json_of(outcome);
    BOOST_TEST((number_at(summary, "/bots/0/forfeits") == 1 &&
                number_at(summary, "/bots/1/forfeits") == 0));
    BOOST_TEST(contains(outcome.err, "greedy passed its memory limit"));
  }
}

BOOST_AUTO_TEST_CASE(without_a_sandbox_nothing_runs) {
  const std::string ran = folder.path("ran");
  const ProgramResult outcome =
      run({"env", "PATH=" + folder.path(), program_file("ghost-sim"), "run", "--sandbox", "--bot",
           "random", "--line-bot", ": >" + ran});
  BOOST_TEST((outcome.status == 2 && contains(outcome.err, "needs bubblewrap")), outcome.err);
  BOOST_TEST(!std::filesystem::exists(ran));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
