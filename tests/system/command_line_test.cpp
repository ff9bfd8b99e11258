#include <boost/test/unit_test.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_SUITE(command_line)

BOOST_AUTO_TEST_CASE(an_unknown_command_is_bad_usage) {
  const ProgramResult outcome = run({"ghost-sim", "fly"});
  BOOST_TEST(outcome.status == 2);
  BOOST_TEST(contains(outcome.err, "'fly' is not a command"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
