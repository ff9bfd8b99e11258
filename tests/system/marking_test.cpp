// From entries as students hand them in to a file of marks and a page for each.

#include <boost/algorithm/string/replace.hpp>
#include <boost/test/unit_test.hpp>

#include "tests/support/entries.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

// Each of these adds an A, and gives up when it is challenged.
constexpr const char* bot_in_c = R"(#include <stdio.h>
int main(void) {
  char line[9999];
  while (fgets(line, sizeof line, stdin)) { puts(*line == 'w' ? "" : "a"); fflush(stdout); }
})";
constexpr const char* bot_in_perl = R"($| = 1; while (<STDIN>) { print /^w/ ? "\n" : "a\n" })";
constexpr const char* bot_in_java = R"(import java.util.*;
public class MyBot {
  public static void main(String[] args) {
    for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
      byte[] garbage = new byte[30 << 20];
      System.out.println(in.nextLine().startsWith("w") ? "" : "a");
    }
  }
})";
constexpr const char* bot_in_rust = R"(fn main() {
  for line in std::io::stdin().lines() {
    println!("{}", if line.unwrap().starts_with('w') { "" } else { "a" });
  }
})";

struct Marking : Entries {
  std::string listing() const { return run({"ls", "-lR", folder.path("entries")}).out; }
  std::string page_of(const std::string& name) const {
    return read_file(folder.path("pages/" + name + ".html"));
  }
  void require_all_to_play(const std::string& options) const {
    const auto summary = json_of(contest("--bot minimax --format gauntlet --matches 4 " + options));
    for (const auto& bot : summary.at("bots").as_array()) {
      BOOST_TEST(number_at(bot, "/forfeits") == 0);
    }
  }

  std::string database = folder.path("contest.db");
};

std::string row_with(std::string_view csv, const std::string& name) {
  for (const std::string_view row : split(csv, "\n")) {
    if (row.find(',' + name + ',') != std::string_view::npos) return std::string{row};
  }
  return "(no row)";
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(marking, Marking)

BOOST_AUTO_TEST_CASE(twelve_entries_as_handed_in_get_marks_and_feedback) {
  add("ann.c", bot_in_c);
  add("bob.cpp", bot_in_c);
  add("cy.pl", bot_in_perl);
  add("dee.sh", boost::replace_all_copy(example("sh"), "\n", "\r\n"));
  add("eve/player.c", bot_in_c);
  add("eve/Makefile", "player: player.c\r\n\tcc -o player player.c\r\n");
  add("fay/main.py", "import sys, helper\n" + python_that("print(helper.note, file=sys.stderr)"));
  add("fay/helper.py", "note = '<b>only for fay'");
  add_zip("gus.zip", {"hand-in/ghost.py", example("py"), "hand-in/bot.ini", "name = template",
                      "__MACOSX/._ghost.py", "junk"});
  add_zip("hal.zip", {"main.js", example("js"), "bot.ini", "name = template"});
  add("ida.py", python_that(R"(if kind == "move" and " seat=0 " in line: 1 / 0)"));
  add("jo.py", python_that(R"(if kind == "move": print("no idea in", __file__); continue)"));
  add("kim.c", "int main() { return undeclared; }");
  add_zip("lee.zip", {"../../outside.py", example("py")});
  const std::string handed_in = listing();

  json_of(contest("--matches 2 --lives 1 --opening 1 --seed 1", {"--db", database}), 1);
  BOOST_TEST(listing() == handed_in);
  const std::string marks = run({"ghost-sim", "report", database, "--csv", "standings"}).out;
  BOOST_TEST(split(marks, "\n").size() == 13U);
  for (const std::string file : {"ann.c", "bob.cpp", "cy.pl", "dee.sh", "gus.zip", "hal.zip"}) {
    BOOST_TEST(contains(row_with(marks, file), file + ",played,"));
  }
  for (const std::string name : {"eve", "fay"})
    BOOST_TEST(contains(row_with(marks, name), name + ",played,"));
  BOOST_TEST(contains(row_with(marks, "kim"), "kim.c,absent,"));
  BOOST_TEST(contains(row_with(marks, "kim"), "undeclared"));
  BOOST_TEST(contains(row_with(marks, "lee"), "outside its folder"));

  BOOST_TEST(run({"ghost-sim", "report", database, "--feedback", folder.path("pages")}).status ==
             0);
  BOOST_TEST(std::distance(std::filesystem::directory_iterator{folder.path("pages")}, {}) == 12);
  BOOST_TEST(
      (contains(page_of("fay"), "&#60;b&#62;only for fay") && !contains(page_of("ann"), "fay")));
  BOOST_TEST((contains(page_of("ida"), "crashed") && contains(page_of("ida"), "ZeroDivision")));
  BOOST_TEST((contains(page_of("jo"), "no idea") && contains(page_of("jo"), "The answer must be")));
  BOOST_TEST(contains(page_of("ann"), "Safe answers"));
  BOOST_TEST(contains(page_of("kim"), "undeclared"));

  const std::string page = folder.path("everyone.html");
  run({"ghost-sim", "report", database, "--html", page});
  for (const char* secret : {"undeclared", "ZeroDivision", "ghost-test-", "ghost-entry-"})
    BOOST_TEST(read_file(page).find(secret) == std::string::npos, secret);
}

BOOST_AUTO_TEST_CASE(entries_play_as_editors_and_course_systems_leave_them) {
  add("ann.py.txt", example("py"));
  add("bob/player.py", "import helper\n" + python_that("pass"));
  add("bob/helper.py", "");
  add("cy/notes.txt", "");
  add_zip("cy/upload.zip", {"ghost/bot.py", example("py"), "ghost/bot.ini", "name = dee"});
  add("dee.py", example("py"));
  add("eve.pdf", "");
  const ProgramResult outcome = contest("--matches 2 --lives 1", {"--db", database});
  json_of(outcome);
  BOOST_TEST(contains(outcome.err, "no entries: 'eve.pdf'"));
  const std::string marks = run({"ghost-sim", "report", database, "--csv", "standings"}).out;
  for (const char* name : {"ann", "bob", "cy", "dee"})
    BOOST_TEST(contains(marks, fmt::format(",{},", name)));
  BOOST_TEST(contains(row_with(marks, "dee.py"), ",dee,"));
}

BOOST_AUTO_TEST_CASE(resuming_with_changed_code_is_pointed_out) {
  add("ann.py", example("py"));
  add("bob.py", example("py"));
  json_of(contest("--matches 2 --lives 1", {"--db", database}));
  add("ann.py", "# better\n" + example("py"));
  const std::string log = contest("--matches 4 --lives 1 --resume", {"--db", database}).err;
  BOOST_TEST((contains(log, "code of ann has changed") && !contains(log, "code of bob")));
}

BOOST_AUTO_TEST_CASE(java_plays_under_any_file_name_and_within_its_limit, *needs_program("javac")) {
  add("ann smith.java", bot_in_java);
  require_all_to_play("--memory-limit 256MiB");
}

BOOST_AUTO_TEST_CASE(rust_plays_as_a_file_and_as_a_crate, *needs_program("cargo")) {
  add("ann.rs", bot_in_rust);
  add("bob/src/main.rs", bot_in_rust);
  add("bob/Cargo.toml", "[package]\nname = 'ghost'\nversion = '0.1.0'\n");
  require_all_to_play("");
}

BOOST_AUTO_TEST_CASE(a_build_runs_once_and_a_missing_compiler_is_named) {
  add("ann/bot.ini", "build = echo built >>count\ncommand = cat count >&2; sh play.sh");
  add("ann/play.sh", "read -r _; echo ok; read -r _; exit 1");
  add("bob/bot.ini", "build = no-such-compiler bot.x\ncommand = ./bot");
  const ProgramResult outcome =
      contest("--bot minimax --matches 2 --lives 1", {"--logs", folder.path("logs")});
  BOOST_TEST(contains(reasons_for_absence(json_of(outcome, 1))["bob"], "no-such-compiler"));
  const std::string log = read_file(folder.path("logs/ann.log"));
  BOOST_TEST((contains(log, "restarted]\nbuilt\n") && !contains(log, "built\nbuilt")), log);
}

BOOST_AUTO_TEST_CASE(an_archive_that_is_too_large_or_broken_is_refused) {
  add("cut.zip", "PK\3\4");
  run({"python3", "-c",
       "import sys, zipfile\n"
       "with zipfile.ZipFile(sys.argv[1], 'w') as archive:\n"
       "    for n in range(20001): archive.writestr(str(n), '')",
       add("many.zip", "")});
  auto reasons = reasons_for_absence(json_of(contest("--bot minimax --bot random --matches 2"), 1));
  BOOST_TEST(contains(reasons["cut"], "not a whole zip file"));
  BOOST_TEST(contains(reasons["many"], "larger than the limit"));
}

BOOST_AUTO_TEST_CASE(earlier_logs_are_neither_overwritten_nor_mixed_in) {
  const Words logs{"--logs", folder.path("logs")};
  const std::string first = add("ann.sh", "echo first >&2\n" + example("sh"));
  contest("--bot minimax --matches 1", logs);
  std::filesystem::remove(first);
  add("bob.sh", example("sh"));
  contest("--bot minimax --matches 1", logs);
  BOOST_TEST(!std::filesystem::exists(folder.path("logs/ann.log")));
  BOOST_TEST(read_file(folder.path("logs/earlier-1/ann.log")) == "first\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
