#include "proto/net/linger.hpp"

#include <boost/test/unit_test.hpp>

namespace ghost::proto {
namespace {

/// How many of `messages`, each `gap` after the last, are polled for at first.
int times_polled(Linger& linger, int messages, Duration gap) {
  int polled = 0;
  for (Time now; messages > 0; --messages, now += gap) {
    linger.restart(now);
    polled += static_cast<int>(linger.goes_on(now));
    linger.goes_on(now + gap);
  }
  return polled;
}

}  // namespace

BOOST_AUTO_TEST_CASE(lingering_stops_for_a_slow_peer_and_returns_for_a_quick_one) {
  Linger linger;
  BOOST_TEST(!linger.goes_on(Time{}));
  BOOST_TEST(times_polled(linger, 100, Linger::longest / 2) == 100);
  // Once for each doubling of the pause, and then once in each longest pause.
  BOOST_TEST(times_polled(linger, 1023 + 10 * 1024, Linger::longest) == 10 + 10);
  BOOST_TEST(times_polled(linger, 2000, Linger::longest / 2) >= 2000 - Linger::longest_pause);
}

}  // namespace ghost::proto
