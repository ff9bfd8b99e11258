// What ghost-slurm.sh submits, with stand-ins for Slurm's programs.

#include <boost/test/unit_test.hpp>

#include "tests/support/entries.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct Cluster : Entries {
  Cluster() {
    folder.write("sbatch", "#!/bin/sh\necho \"$*\" >>\"$0.log\"; wc -l <\"$0.log\"\n");
    folder.write("scontrol", "#!/bin/sh\necho 'MaxArraySize            = 21'\n");
    run({"chmod", "+x", folder.path("sbatch"), folder.path("scontrol")});
  }
  ProgramResult script(const std::string& line) const {
    return run(command(
        "env SLURM_ARRAY_TASK_ID=1 PATH=" + folder.path() + ":/usr/bin:/bin",
        command(fmt::format("GHOST_SIM={} {} {}", sim,
                            source_file("server_sim/slurm/ghost-slurm.sh").string(), line))));
  }

  std::string sim = program_file("ghost-sim");
  std::string shared = folder.path("league");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(slurm_script, Cluster)

BOOST_AUTO_TEST_CASE(arrays_keep_the_throttle_and_their_limit_and_one_job_merges) {
  BOOST_TEST(script(shared + " 32 --time=5 --array=1-32%4 -- --seed 1").out ==
             "shards 1\nshards 2\nmerge 3\n");
  const std::string log = read_file(folder.path("sbatch.log"));
  const std::vector<std::string_view> jobs = split(log, "\n");
  BOOST_TEST((contains(jobs.at(0), " --array=1-20%4 ") && !contains(jobs.at(0), "1-32")));
  BOOST_TEST((contains(jobs.at(1), " --array=1-12%4 ") && contains(jobs.at(1), "afterany:1 ")));
  BOOST_TEST(contains(jobs.at(1), shared + " 20 32 "));
  BOOST_TEST((contains(jobs.at(2), "afterany:1:2 ") && !contains(jobs.at(2), "--array")));
}

BOOST_AUTO_TEST_CASE(a_merge_that_fails_is_not_published) {
  std::filesystem::create_directory(shared);
  const auto play = [&](int before) {
    return script(
        fmt::format("--as-task {} {} {} 2 60 --bot minimax --bot random --seed 1 "
                    "--transport direct --words {}",
                    sim, shared, before, words));
  };
  const std::string merge = fmt::format("--as-merge {} {}", sim, shared);
  BOOST_TEST(play(0).status == 0);
  BOOST_TEST((script(merge).status == 1 && !std::filesystem::exists(shared + "/merged.db")));
  BOOST_TEST(play(1).status == 0);
  BOOST_TEST((script(merge).status == 0 && stored_matches(shared + "/merged.db") == 100));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
