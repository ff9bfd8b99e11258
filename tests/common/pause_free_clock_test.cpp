#include "common/net/pause_free_clock.hpp"

#include <boost/test/unit_test.hpp>

namespace ghost::net {

using namespace std::chrono_literals;

BOOST_AUTO_TEST_CASE(a_pause_of_the_process_takes_no_time) {
  const Time start{1h};
  PauseFreeClock clock;
  BOOST_TEST((clock.observe(start - 1min) == start - 1min));
  clock.start(start, 2s);
  BOOST_TEST((clock.observe(start + 50ms) == start + 50ms));
  BOOST_TEST((clock.to_real(start + 1s) == start + 1s));

  const Time resumed = start + 50ms + 14s;
  BOOST_TEST((clock.observe(resumed) == start + 50ms));
  BOOST_TEST((clock.observe(resumed + 10ms) == start + 60ms));
  // Deadlines wait while the peers resume too.
  BOOST_TEST((clock.to_real(start + 1s) == resumed + 2s));
  BOOST_TEST((clock.is_recovering(resumed + 1999ms) && !clock.is_recovering(resumed + 2s)));
  BOOST_TEST((clock.to_real(start + 5s) == start + 19s));
  BOOST_TEST((clock.to_real(never) == never));
}

}  // namespace ghost::net
