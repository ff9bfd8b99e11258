#include "tests/support/preconditions.hpp"

#include <iostream>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

boost::unit_test::precondition needs(const std::function<bool()>& is_there,
                                     const std::string& what) {
  using namespace boost::unit_test;
  return precondition([=](test_unit_id test) {
    const bool can_run = is_there();
    if (!can_run) {
      std::cout << "Skipped " << framework::get(test, TUT_ANY).full_name() << ", which needs "
                << what << '\n';
    }
    return can_run;
  });
}

}  // namespace

boost::unit_test::precondition needs_outside_data() {
  return needs([] { return outside_file("").is_absolute(); }, "GHOST_TEST_DATA");
}

boost::unit_test::precondition needs_program(const std::string& name) {
  return needs([name] { return run({"sh", "-c", "command -v " + name}).status == 0; }, name);
}

boost::unit_test::precondition needs_sandbox() {
  return needs(has_sandbox, "a sandbox (see docs/contests.md)");
}

bool has_sandbox() {
  static const bool works =
      run({"sh", "-c", "bwrap --unshare-all --ro-bind / / --proc /proc true"}).status == 0;
  return works;
}

}  // namespace ghost::test
