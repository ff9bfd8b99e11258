#include <filesystem>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "server_sim/merge/merge.hpp"
#include "server_sim/results/results.hpp"
#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost::sim {
namespace {

using test::contains;
using test::refusal_of;

TournamentPlan any_plan_to_shard(Random& random) {
  const int seats = 2 + random.below(3);
  TournamentPlan plan = plan_for(seats + random.below(3), seats, random.below(8));
  plan.format = random.chance(0.5) ? Format::gauntlet : Format::round_robin;
  plan.seed = random.next();
  plan.ciphers.jobs_per_bot = random.below(4);
  return plan;
}

/// Adds what the plan of `results` plays and they lack, but at most `limit` matches.
void play_share(Results& results, std::size_t limit = SIZE_MAX) {
  const TournamentPlan& plan = results.tally().plan();
  const Schedule schedule{plan};
  for (const MatchRecord& match : haphazard_matches(plan)) {
    if (!schedule.plays(match.fixture.number) || results.has_match(match.fixture.number)) continue;
    if (results.tally().matches() < limit) results.add(match);
  }
  for (std::size_t bot = 0; bot < plan.entrants.size(); ++bot) {
    for (int job = 0; job < plan.ciphers.jobs_per_bot; ++job) {
      const CipherRecord record{.bot = static_cast<BotId>(bot), .job = job, .ciphertext = "AB"};
      if (plan.plays_job(job) && !results.has_job(record.bot, job)) results.add(record);
    }
  }
}

struct ShardsFixture {
  test::TempFolder folder;
  cli::Log log{"test", cli::Level::error, cli::LogFormat::text};
  TournamentPlan plan = plan_for(3, 2, 4);
  int files = 0;

  std::string new_path() { return folder.path(std::to_string(++files) + ".db"); }
  std::string store(std::optional<Shard> shard, std::size_t limit = SIZE_MAX) {
    TournamentPlan own = plan;
    own.shard = shard;
    std::string path = new_path();
    Results results{own, seven_words(), ResultsFile{path, OpenMode::create}};
    play_share(results, limit);
    results.close();
    return path;
  }
  boost::json::object unsharded() const {
    Results results{plan};
    play_share(results);
    return summary_json(results.tally());
  }
  ShardSet read(const std::vector<std::string>& paths) const { return {paths, log}; }
  std::string refusal(const std::vector<std::string>& paths) const {
    return refusal_of([&] { read(paths); });
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(shards, ShardsFixture)

BOOST_AUTO_TEST_CASE(a_shard_is_written_as_k_of_n) {
  BOOST_TEST(Shard::parse(" 02 / 8").text() == "2/8");
  for (const char* bad : {"", "2", "0/4", "5/4", "1/0", "1/2/3", "-1/2", "a/b", "1/100001"}) {
    BOOST_CHECK_THROW(Shard::parse(bad), InputError);
  }
}

BOOST_AUTO_TEST_CASE(the_deals_of_a_stored_shard_never_change) {
  std::string deals;
  for (int deal = 0; deal < 24; ++deal) deals += Shard{2, 3}.has(deal) ? 'x' : '.';
  BOOST_TEST(deals == ".x...x..xx..x...x...x..x");
}

BOOST_AUTO_TEST_CASE(each_deal_is_whole_in_one_shard_and_the_shards_are_even) {
  Random random{1};
  for (int trial = 0; trial < 200; ++trial) {
    plan = any_plan_to_shard(random);
    const Schedule whole{plan};
    const std::uint64_t count = 1 + random.below(9);
    std::map<std::uint64_t, std::uint64_t> shard_of_deal;
    std::uint64_t total = 0;
    for (std::uint64_t shard = 1; shard <= count; ++shard) {
      plan.shard = {shard, count};
      const Schedule share{plan};
      const std::size_t deals_before = shard_of_deal.size();
      std::uint64_t matches = 0;
      for (std::uint64_t number = 0; number < whole.size(); ++number) {
        if (!share.plays(number)) continue;
        ++matches;
        const std::uint64_t deal = fixture_of(whole, number).deal;
        BOOST_REQUIRE(shard_of_deal.try_emplace(deal, shard).first->second == shard);
      }
      BOOST_REQUIRE(matches == share.matches_to_play());
      BOOST_REQUIRE(shard_of_deal.size() - deals_before - whole.deal_count() / count <= 1);
      total += matches;
    }
    BOOST_REQUIRE(total == whole.size());
  }
}

BOOST_AUTO_TEST_CASE(a_shard_does_not_keep_to_one_table) {
  constexpr std::uint64_t tables = 3;
  std::array<int, tables> deals_at{};
  for (std::uint64_t deal = 0; deal < 300 * tables; ++deal) {
    if (Shard{1, tables}.has(deal)) ++deals_at[deal % tables];
  }
  BOOST_TEST(std::ranges::min(deals_at) > 70);
}

BOOST_AUTO_TEST_CASE(any_shards_in_any_order_merge_and_resume_to_the_unsharded_results) {
  Random random{2};
  for (int trial = 0; trial < 8; ++trial) {
    plan = any_plan_to_shard(random);
    const std::uint64_t count = 1 + random.below(4);
    const bool has_all = trial % 2 == 0;
    std::vector<std::string> paths{store(Shard{1 + random.below(count), count}, random.below(3))};
    for (std::uint64_t shard = 1; shard <= count; ++shard) {
      if (has_all || random.chance(0.5)) paths.push_back(store(Shard{shard, count}));
    }
    paths.push_back(paths.back());
    random.shuffle(paths);

    const ShardSet shards = read(paths);
    const std::string merged = new_path();
    const Tally tally = merge_shards(shards, merged);
    if (has_all) BOOST_TEST(summary_json(tally) == unsharded());
    Results resumed{plan, seven_words(), ResultsFile{merged, OpenMode::resume}};
    BOOST_TEST(summary_json(resumed.tally()) == summary_json(tally));
    play_share(resumed);
    BOOST_TEST(summary_json(resumed.tally()) == unsharded());
  }
}

BOOST_AUTO_TEST_CASE(missing_and_unfinished_shards_are_told_apart) {
  const ShardSet shards =
      read({store(Shard{1, 4}), folder.write("blank.db", ""), store(Shard{3, 4}, 1)});
  BOOST_TEST((shards.missing() == std::vector<Shard>{{2, 4}, {4, 4}}));
  BOOST_REQUIRE(shards.unfinished().size() == 1U);
  BOOST_TEST(shards.unfinished()[0].shard.text() == "3/4");
  BOOST_TEST(shards.unfinished()[0].matches == 1U);
  BOOST_TEST(contains(refusal({folder.path("blank.db")}), "none of these files"));
}

BOOST_AUTO_TEST_CASE(files_of_other_tournaments_are_refused) {
  const std::string first = store(Shard{1, 2});
  BOOST_TEST(contains(refusal({first, store(std::nullopt)}), "2.db: is not a shard"));
  plan.seed = 9;
  plan.entrants[2].name = "eve";
  BOOST_TEST(contains(refusal({first, store(Shard{2, 3})}),
                      "3.db: has other settings than " + first +
                          ": seed is '9' here and '0' there, bot 3 is 'eve' here and 'b2' there, "
                          "the number of shards is 3 here and 2 there"));
}

BOOST_AUTO_TEST_CASE(a_ladder_is_neither_merged_nor_resumed_as_a_shard) {
  const std::string path = new_path();
  TournamentPlan ladder = plan;
  ladder.format = Format::ladder;
  ResultsFile file{path, OpenMode::create};
  file.open_for(ladder, seven_words());
  BOOST_TEST(contains(refusal({path}), "is not a shard"));
  plan.shard = {1, 2};
  BOOST_TEST(contains(refusal_of([&] { file.open_for(plan, seven_words()); }), "was 'ladder'"));
}

BOOST_AUTO_TEST_CASE(results_of_another_shard_are_damage) {
  plan.ciphers.jobs_per_bot = 2;
  const std::string path = store(Shard{1, 2});
  const Sqlite file{path, Sqlite::Access::write};
  file.execute("UPDATE settings SET value = '2/2' WHERE name = 'shard'");
  BOOST_TEST(contains(refusal({path}), "match 0 is damaged"));
  file.execute("DELETE FROM matches");
  BOOST_TEST(contains(refusal({path}), "a cipher job of another shard"));
}

BOOST_AUTO_TEST_CASE(a_merge_changes_no_file_and_leaves_none_if_it_fails) {
  const std::string first = store(Shard{1, 2});
  const std::string second = store(Shard{2, 2});
  const std::string before = read_file(first);
  const ShardSet shards = read({first, second});
  folder.write("old.db-wal", "results");
  std::filesystem::create_symlink("nowhere", folder.path("link.db"));
  for (const std::string& taken :
       {first, folder.write("empty.db", ""), folder.path("old.db"), folder.path("link.db")}) {
    BOOST_TEST(contains(refusal_of([&] { merge_shards(shards, taken); }), "already exists"));
  }
  std::filesystem::remove(second);
  BOOST_CHECK_THROW(merge_shards(shards, folder.path("all.db")), InputError);
  BOOST_CHECK_NO_THROW(require_new_database(folder.path("all.db")));
  BOOST_TEST((read_file(first) == before));
}

BOOST_AUTO_TEST_CASE(incidents_and_rejected_replies_are_merged) {
  const std::string path = store(Shard{1, 1});
  Sqlite{path, Sqlite::Access::write}.execute(
      "INSERT INTO incidents VALUES (0, 1, 'b1', 'crashed', '');"
      "INSERT INTO rejected_replies VALUES (3, 0, 'xyz')");
  const std::string merged = new_path();
  BOOST_TEST(merge_shards(read({path, path}), merged).bots()[1].restarts == 1U);
  const MatchRecord match = Database{merged, Sqlite::Access::read}.match(3).value_or(MatchRecord{});
  BOOST_TEST((match.rejected == std::vector<RejectedReply>{{0, "xyz"}}));
}

BOOST_AUTO_TEST_CASE(a_sound_rerun_is_kept_in_place_of_a_shard_with_a_given_up_bot) {
  const std::string broken = store(Shard{1, 1});
  Sqlite{broken, Sqlite::Access::write}.execute(
      "INSERT INTO incidents VALUES (0, 2, 'b1', 'crashed', '')");
  BOOST_TEST(read({broken}).broken().size() == 1U);
  const std::string sound = store(Shard{1, 1});
  for (const ShardSet& shards : {read({broken, sound}), read({sound, broken})}) {
    BOOST_TEST((shards.broken().empty() && shards.found().at(1).path == sound));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
