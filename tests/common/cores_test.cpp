#include "common/process/cores.hpp"

#include <boost/test/unit_test.hpp>

#include "tests/support/files.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_CASE(the_tightest_cpu_quota_of_a_group_and_its_parents_counts) {
  const TempFolder root;
  std::filesystem::create_directories(root.path("pod/job"));
  std::filesystem::create_directories(root.path("cpu,cpuacct/old"));
  root.write("cpu.max", "max 100000\n");
  root.write("pod/cpu.max", "250000 100000\n");
  root.write("pod/job/cpu.max", "800000 100000\n");
  root.write("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("cpu,cpuacct/old/cpu.cfs_quota_us", "50000\n");
  root.write("cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
  BOOST_TEST(process::cores_by_quota("0::/\n", root.path()) == SIZE_MAX);
  BOOST_TEST(process::cores_by_quota("0::/pod/job\n", root.path()) == 2U);
  BOOST_TEST(process::cores_by_quota("5:cpuset:/pod\n4:cpu,cpuacct:/old\n", root.path()) == 1U);
}

}  // namespace ghost::test
