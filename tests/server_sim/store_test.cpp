#include <csignal>
#include <filesystem>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <sys/resource.h>

#include "common/store/database.hpp"
#include "common/store/settings.hpp"
#include "engine/text/text_file.hpp"
#include "server_sim/results/results.hpp"
#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;
using test::contains;
using test::refusal_of;

/// Has no setting at its default.
TournamentPlan unusual_plan() {
  TournamentPlan plan = plan_for(4, 3, 4);
  plan.rules = {3, 2, 4, 3, 1, Completion::automatic, Disclosure::withheld, true};
  plan.house_words = {{"gone", "hog"}, {"goat"}};
  plan.dictionary_hash = "c0ffee";
  plan.format = Format::gauntlet;
  plan.seed = UINT64_MAX;
  plan.move_time = 1500us;
  plan.ciphers = {2, cipher::KeyKind::any, CandidateSource::dictionary, 90s, "beef"};
  plan.entrants[1] = {"Zoë'); DROP TABLE matches;--", "minimax,knows=0.5"};
  return plan;
}

struct StoreFixture {
  test::TempFolder folder;
  std::string path = folder.path("club?#%.db");
  TournamentPlan plan = unusual_plan();
  std::vector<MatchRecord> matches = haphazard_matches(plan);
  CipherRecord job{BotId{2},
                   1,
                   "AB BA.",
                   {cipher::Verdict::ambiguous, {"AB BA.", "BA AB."}},
                   CipherOutcome::wrong,
                   77us};

  Results open(OpenMode mode) const { return {plan, seven_words(), ResultsFile{path, mode}}; }
  std::string refusal(OpenMode mode) const {
    return refusal_of([&] { open(mode); });
  }
  void store_all() const {
    Results results = open(OpenMode::create);
    for (const MatchRecord& match : matches) results.add(match);
    results.add(job);
    results.close();
  }
  void execute(const std::string& sql) const { Sqlite{path, Sqlite::Access::write}.execute(sql); }
};

/// While it lives, no file can grow past `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(store, StoreFixture)

BOOST_AUTO_TEST_CASE(everything_comes_back_as_it_went_in) {
  store_all();
  BOOST_TEST(!std::filesystem::exists(path + "-wal"));
  const Database database{path, Sqlite::Access::read};
  BOOST_TEST((database.plan() == plan));
  BOOST_TEST(database.words().text() == seven_words().text());
  for (const MatchRecord& match : matches) {
    const MatchRecord stored = database.match(match.fixture.number).value_or(MatchRecord{});
    BOOST_TEST((stored.verdicts == match.verdicts && stored.reply_times == match.reply_times));
  }
  BOOST_TEST(!database.match(matches.size()));
  CipherRecord stored;
  database.for_each_job([&](const CipherRecord& found) { stored = found; });
  BOOST_TEST(stored.answer.readings == job.answer.readings);
  BOOST_TEST((stored.bot == job.bot && stored.outcome == job.outcome && stored.time == job.time));
}

BOOST_AUTO_TEST_CASE(a_substitutes_moves_are_kept) {
  plan.person_time = 45s;
  MatchRecord& match = matches.back();
  match.substitutions = {{Seat{2}, 0, 0}, {Seat{2}, 1, 0}};
  store_all();
  const Database database{path, Sqlite::Access::read};
  const MatchRecord stored = database.match(match.fixture.number).value_or(MatchRecord{});
  BOOST_TEST((stored.substitutions == match.substitutions));
  BOOST_TEST((stored.reply_times == match.reply_times));
  const Results resumed = open(OpenMode::resume);
  BOOST_TEST(resumed.tally().bots()[index(match.fixture.seating[2])].substitute_moves == 2U);
}

BOOST_AUTO_TEST_CASE(a_resumed_tournament_ends_like_an_unbroken_one) {
  Results unbroken{plan};
  for (const MatchRecord& match : matches) unbroken.add(match);
  unbroken.add(job);
  Random{1}.shuffle(matches);
  for (std::size_t reached = 0; reached <= matches.size(); reached += 4) {
    Results results = open(OpenMode::resume);
    for (const MatchRecord& match : std::span{matches}.first(reached)) {
      if (!results.has_match(match.fixture.number)) results.add(match);
    }
    if (!results.has_job(job.bot, job.job)) results.add(job);
  }
  BOOST_TEST(summary_json(open(OpenMode::resume).tally()) == summary_json(unbroken.tally()));
}

BOOST_AUTO_TEST_CASE(overwriting_and_other_settings_are_refused_without_harm) {
  store_all();
  const std::string before = read_file(path);
  BOOST_TEST(contains(refusal(OpenMode::create), "already holds a tournament; add --resume"));
  plan.rules.lives = 3;
  plan.entrants[3].name = "eve";
  BOOST_TEST(contains(refusal(OpenMode::resume),
                      "lives was '2' and is now '3', bot 4 was 'b3' and is now 'eve'"));
  BOOST_TEST((read_file(path) == before));
}

BOOST_AUTO_TEST_CASE(a_second_runner_is_refused_even_before_the_start) {
  {
    const ResultsFile first{path, OpenMode::create};
    BOOST_TEST(contains(refusal(OpenMode::resume), "in use by another ghost-sim"));
    BOOST_TEST(std::filesystem::exists(path));
  }
  BOOST_TEST(!std::filesystem::exists(path));
}

BOOST_AUTO_TEST_CASE(other_files_are_refused_without_harm) {
  for (const char* content : {"x", "some notes that are worth keeping\n"}) {
    path = folder.write("notes", content);
    BOOST_TEST(contains(refusal(OpenMode::resume), "is not a tournament database"));
    BOOST_TEST(read_file(path) == content);
  }
  path = folder.write("other.db", "");
  execute("CREATE TABLE recipes (name)");
  BOOST_TEST(contains(refusal(OpenMode::create), "is not a tournament database"));
  path = folder.path("missing/club.db");
  BOOST_TEST(contains(refusal(OpenMode::create), "cannot be written: No such file"));
}

BOOST_AUTO_TEST_CASE(damage_and_newer_schemas_are_named) {
  store_all();
  execute("UPDATE matches SET record = substr(record, 1, 9) WHERE number = 5");
  BOOST_TEST(contains(refusal(OpenMode::resume), "match 5 is damaged"));
  execute("UPDATE settings SET value = '99' WHERE name = 'players'");
  BOOST_TEST(contains(refusal(OpenMode::resume), "has damaged settings"));
  execute("PRAGMA user_version = 7");
  BOOST_TEST(contains(refusal(OpenMode::resume), "has schema 7"));
}

BOOST_AUTO_TEST_CASE(a_changed_record_is_refused_or_safe_to_count) {
  Random random{1};
  Tally tally{plan};
  for (int attempt = 0; attempt < 5000; ++attempt) {
    MatchRecord match = matches[random.below(matches.size())];
    std::string bytes;
    encode_match(match, plan.rules, bytes);
    bytes[random.below(bytes.size())] = static_cast<char>(random.below(1 << random.below(9)));
    if (decode_match(match.fixture.number, bytes, plan, schedule_of(plan), match)) tally.add(match);
  }
  BOOST_TEST(tally.matches() > 0U);
  BOOST_TEST(tally.matches() < 5000U);
}

BOOST_AUTO_TEST_CASE(a_full_disk_is_reported_and_harms_nothing) {
  std::signal(SIGXFSZ, SIG_IGN);  // as the programs do
  plan.matches_per_table = 2000;
  matches = haphazard_matches(plan);
  open(OpenMode::create).add(matches[0]);
  try {
    const FileSizeLimit limit{100'000};
    Results results = open(OpenMode::resume);
    for (const MatchRecord& match : std::span{matches}.subspan(1)) results.add(match);
    results.close();
    BOOST_ERROR("the failure went unnoticed");
  } catch (const std::runtime_error& error) {
    BOOST_TEST(contains(error.what(), "File too large"));
    BOOST_TEST(contains(error.what(), "make room and add --resume"));
  }
  Results results = open(OpenMode::resume);
  BOOST_TEST(results.has_match(0));
  for (const MatchRecord& match : matches) {
    if (!results.has_match(match.fixture.number)) results.add(match);
  }
  results.close();
  BOOST_TEST(results.tally().matches() == matches.size());
}

BOOST_AUTO_TEST_CASE(a_reader_holds_up_neither_storing_nor_closing) {
  Results results = open(OpenMode::create);
  Database reader{path, Sqlite::Access::read};
  reader.freeze();
  BOOST_TEST(!reader.match(0));
  results.add(matches[0]);
  results.close();
  BOOST_TEST(!reader.match(0));
  BOOST_TEST(Database(path, Sqlite::Access::read).match(0).has_value());
}

BOOST_AUTO_TEST_CASE(a_setting_that_a_file_lacks_has_the_value_that_it_implied) {
  const Settings oldest{{"players", "2"}, {"matches", "4"}, {"seed", "1"}, {"words-sha256", "ab"}};
  std::string all;
  for (const auto& [name, value] : settings_of(plan_from(oldest))) {
    all.append(name).append("=").append(value).append(" ");
  }
  // A new setting adds its implied value here. The values that are here never change.
  BOOST_TEST(
      all ==
      "allowed-words= alphabet=a-z banned-words= cipher-candidates=job cipher-file-sha256= "
      "cipher-jobs=0 "
      "cipher-key=pairs cipher-time=5s completion=called dictionary=open "
      "distinct-openings=false format=round-robin lives=5 matches=4 min-length=4 "
      "move-time=1s no-repeats=false opening=0 opening-count=0 person-time=0 players=2 "
      "rounds=0 seed=1 shard= shared-deals=false sprt= title= variant=ghost words-sha256=ab ");

  store_all();
  execute("DELETE FROM settings WHERE name = 'sprt'");
  BOOST_TEST(open(OpenMode::resume).tally().matches() > 0U);
  execute("DELETE FROM settings WHERE name = 'seed'");
  BOOST_TEST(contains(refusal(OpenMode::resume), "seed: is missing"));
}

BOOST_AUTO_TEST_CASE(a_given_up_bot_is_cleared_once_its_tournament_goes_on) {
  store_all();
  execute("INSERT INTO incidents VALUES (NULL, 2, 'b2', 'crashed', '')");
  BOOST_TEST(open(OpenMode::resume).tally().bots()[2].given_up == "crashed");
  plan.matches_per_table += 3;
  const Results extended = open(OpenMode::resume);
  BOOST_TEST(extended.tally().bots()[2].given_up.empty());
  BOOST_TEST(extended.tally().bots()[2].restarts == 1U);
}

BOOST_AUTO_TEST_CASE(schema_1_is_still_read) {
  path = folder.write("old.db", "");
  execute(read_file(test::source_file("tests/server_sim/schema_1.sql")));
  const Results results = open(OpenMode::resume);
  BOOST_TEST(results.tally().matches() == 12U);
  BOOST_TEST(results.tally().digest() == "61db5fec7c071712");
  BOOST_TEST(results.has_job(job.bot, job.job));
}

BOOST_AUTO_TEST_CASE(rejected_replies_come_back_with_their_own_matches) {
  matches[0].rejected = {{0, "'7'"}, {1, ""}};
  matches[3].rejected = {{1, "Zoë"}};
  matches.back().rejected = {{0, "last"}};
  store_all();
  const Database database{path, Sqlite::Access::read};
  std::size_t visits = 0;
  database.for_each_match([&](const MatchRecord& match) {
    BOOST_TEST((match.rejected == matches[visits++].rejected));
  });
  BOOST_TEST(visits == matches.size());
  BOOST_TEST((database.match(3)->rejected == matches[3].rejected));
  BOOST_TEST(database.match(2)->rejected.empty());
  BOOST_TEST(!database.predates_rejected_replies(3));
}

BOOST_AUTO_TEST_CASE(stored_text_is_not_trusted) {
  store_all();
  execute("INSERT INTO rejected_replies VALUES (2, 0, char(27) || printf('%.9000c', 'é'))");
  execute("INSERT INTO incidents VALUES (1, 0, char(7), 'one' || char(10, 27) || 'two', '')");
  std::string expected = "\\x1b";
  for (int letter = 0; letter < (300 - 4 - 3) / 2; ++letter) expected += "é";
  BOOST_TEST(Database(path, Sqlite::Access::read).match(2)->rejected.at(0).text ==
             expected + "...");
  const Incident absent = open(OpenMode::resume).tally().absent().at(0);
  BOOST_TEST(absent.name == "\\x07");
  BOOST_TEST(absent.reason == "one\n\\x1btwo");

  execute("UPDATE incidents SET kind = 4");
  BOOST_TEST(contains(refusal(OpenMode::resume), "an incident is damaged"));
  execute("UPDATE rejected_replies SET round = 4");
  BOOST_TEST(contains(refusal(OpenMode::resume), "match 2 is damaged"));
}

BOOST_AUTO_TEST_CASE(incidents_add_up_over_resumed_runs) {
  store_all();
  for (const char* reason : {"hung", "exited with status 1"}) {
    Results results = open(OpenMode::resume);
    results.add(Incident{Incident::Kind::absent, "typo", reason});
    results.add(Incident{Incident::Kind::restarted, "b2", reason});
    results.add(Incident{Incident::Kind::given_up, "b3", reason});
    results.close();
  }
  const Results results = open(OpenMode::resume);
  BOOST_REQUIRE(results.tally().absent().size() == 1U);
  BOOST_TEST(results.tally().absent()[0].reason == "exited with status 1");
  BOOST_TEST(results.tally().bots()[2].restarts == 2U);
  BOOST_TEST(results.tally().bots()[3].given_up == "exited with status 1");
}

BOOST_AUTO_TEST_CASE(schema_1_is_migrated_whole_or_not_at_all) {
  path = folder.write("old.db", "");
  execute(read_file(test::source_file("tests/server_sim/schema_1.sql")));
  execute("DELETE FROM matches WHERE number = 7; CREATE TABLE incidents (in_the_way)");
  BOOST_TEST(contains(refusal(OpenMode::resume), "incidents already exists"));
  // This fails if the first steps of the migration were kept.
  execute("DROP TABLE incidents");
  matches[7].rejected = {{0, "new"}};
  Results results = open(OpenMode::resume);
  results.add(matches[7]);
  results.close();
  const Database database{path, Sqlite::Access::read};
  BOOST_TEST((database.match(7)->rejected == matches[7].rejected));
  BOOST_TEST(database.predates_rejected_replies(6));
  BOOST_TEST(!database.predates_rejected_replies(7));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
