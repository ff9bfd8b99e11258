// What release 1.0 stored still opens.

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

namespace json = boost::json;

enum class Compare { values, types };

/// Later releases may add keys, but must keep all that `released` has.
void check_kept(const json::value& released, const json::value& now, Compare compare,
                const std::string& path = "") {
  if (released.is_object() && now.is_object()) {
    for (const auto& member : released.as_object()) {
      const std::string inner = path + '/' + std::string{member.key()};
      const json::value* kept = now.as_object().if_contains(member.key());
      BOOST_REQUIRE_MESSAGE(kept != nullptr, inner << " is gone");
      check_kept(member.value(), *kept, compare, inner);
    }
  } else if (released.is_array() && now.is_array()) {
    const json::array& before = released.as_array();
    const json::array& after = now.as_array();
    if (compare == Compare::values) BOOST_TEST(before.size() == after.size(), path);
    for (std::size_t item = 0; item < std::min(before.size(), after.size()); ++item) {
      check_kept(before[item], after[item], compare, path + '/' + std::to_string(item));
    }
  } else if (released.is_number() && now.is_number()) {
    if (compare == Compare::types) return;
    BOOST_TEST(released.to_number<double>() == now.to_number<double>(), path << " is " << now);
  } else if (compare == Compare::values) {
    BOOST_TEST(released == now, path << " is " << now);
  } else if (!released.is_null()) {
    BOOST_TEST((released.kind() == now.kind()), path << " is " << now);
  }
}

/// Works on a copy, because opening a database may write beside it.
struct ReleasedFiles {
  ReleasedFiles() {
    std::filesystem::copy(source_file("tests/compatibility/release-1.0"), folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  std::string text(std::string_view name) const { return read_file(folder.path(name)); }
  ProgramResult report(std::string_view options) const {
    return run(command("ghost-sim report " + std::string{options}, {finished}));
  }
  ProgramResult play(std::string_view options, Words more = {}) const {
    more.insert(more.end(), {"--words", folder.path("words.txt"), "--json"});
    return run(command("ghost-sim " + std::string{options}, more));
  }

  TempFolder folder;
  std::string finished = folder.path("finished.sqlite");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(release_1_0, ReleasedFiles)

BOOST_AUTO_TEST_CASE(a_finished_database_reports_the_same) {
  // Ratings are not stored, but worked out by today's model.
  json::value summary = json::parse(text("finished-summary.json"));
  summary.as_object().erase("rating_model");
  for (json::value& bot : summary.at("bots").as_array()) bot.as_object().erase("rating");
  check_kept(summary, json_of(report("--json")), Compare::values);
  BOOST_TEST(report("--csv rounds").out == text("finished-rounds.csv"));

  const std::string released = text("finished-matches.jsonl");
  const std::string now = report("--all-matches").out;
  const auto before = split(released, "\n");
  const auto after = split(now, "\n");
  BOOST_REQUIRE(before.size() == 12 && after.size() == 12);
  for (std::size_t match = 0; match < before.size(); ++match) {
    check_kept(json::parse(before[match]), json::parse(after[match]), Compare::values);
  }
}

BOOST_AUTO_TEST_CASE(an_interrupted_database_resumes_to_the_same_digest) {
  const std::string database = folder.path("interrupted.sqlite");
  const double stored =
      number_at(json_of(run({"ghost-sim", "report", database, "--json"})), "/matches");
  BOOST_TEST((stored > 0 && stored < 180));
  const auto summary = json_of(
      play("run --seed 12 --lives 2 --opening 1 --matches 60 --cipher-jobs 2 --move-time 1m --bot "
           "minimax,delay=1ms --bot random --bot contest --resume",
           {"--db", database}));
  BOOST_TEST(summary.at("digest") == "954f1bd39e8eb96f");
  BOOST_TEST(number_at(summary, "/cipher_jobs/correct") == 6);
}

// Release 1.0 seated commands after its own bots, and named them `command` and `command-2`.
BOOST_AUTO_TEST_CASE(a_tournament_with_commands_resumes_in_its_old_order) {
  const std::string bot = "$GHOST_BOT play --once --strategy ";
  const auto summary =
      json_of(run(command("env GHOST_BOT=" + program_file("ghost-bot").string(),
                          {program_file("ghost-sim"), "run", "--bot-command", bot + "contest",
                           "--bot", "minimax,delay=1ms", "--bot-command", bot + "random", "--words",
                           folder.path("words.txt"), "--db", folder.path("commands.sqlite"),
                           "--resume", "--format", "gauntlet", "--move-time", "1m", "--json"})));
  BOOST_TEST(summary.at("digest") == "ebba66820c3f4917");
  BOOST_TEST(summary.at_pointer("/bots/2/name") == "command-2");
}

BOOST_AUTO_TEST_CASE(the_champions_memory_and_the_dictionary_cache_are_used) {
  const auto entries = [this] {
    std::vector<std::string> keys;
    for (const std::string memory = text("champion.memory");
         const std::string_view line : split(memory, "\n")) {
      if (const auto fields = split(line, " "); fields.size() > 4) keys.emplace_back(fields[1]);
    }
    std::ranges::sort(keys);
    return keys;
  };
  const std::vector<std::string> before = entries();
  const ProgramResult outcome =
      play("run --matches 2 --move-time 1m --bot random --bot-command",
           {program_file("ghost-bot").string() + " play --once --memory " +
            folder.path("champion.memory") + " --cache " + folder.path("cache")});
  BOOST_TEST(number_at(json_of(outcome), "/matches") == 2);
  BOOST_TEST(!contains(outcome.err, "fetched"));
  const std::vector<std::string> after = entries();
  BOOST_TEST(before.size() > 50U);
  BOOST_TEST((after.size() > before.size() && std::ranges::includes(after, before)));
}

BOOST_AUTO_TEST_CASE(a_load_report_keeps_its_keys) {
  const ProgramResult outcome =
      play("load --duration 100ms --rate 100 --floor --threshold illegal<1");
  check_kept(json::parse(text("load-report.json")), json_of(outcome), Compare::types);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
