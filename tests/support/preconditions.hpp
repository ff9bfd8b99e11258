// Decorators for tests that are skipped, with a line that says so, where something is missing.
#pragma once

#include <string>

#include <boost/test/unit_test.hpp>

namespace ghost::test {

/// The folder that GHOST_TEST_DATA names.
boost::unit_test::precondition needs_outside_data();
boost::unit_test::precondition needs_program(const std::string& name);
boost::unit_test::precondition needs_sandbox();

/// Whether this user may make one, as on Ubuntu 24.04 an ordinary user may not.
bool has_sandbox();

}  // namespace ghost::test
