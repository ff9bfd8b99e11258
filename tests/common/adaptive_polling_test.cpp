#include "common/net/adaptive_polling.hpp"

#include <boost/test/unit_test.hpp>

namespace ghost::net {
namespace {

/// How many of `messages`, each `gap` after the last, are polled for at first.
int times_polled(AdaptivePolling& polling, int messages, Duration gap) {
  int polled = 0;
  for (Time now; messages > 0; --messages, now += gap) {
    polling.restart(now);
    polled += static_cast<int>(polling.goes_on(now));
    polling.goes_on(now + gap);
  }
  return polled;
}

}  // namespace

BOOST_AUTO_TEST_CASE(lingering_stops_for_a_slow_peer_and_returns_for_a_quick_one) {
  AdaptivePolling polling;
  BOOST_TEST(!polling.goes_on(Time{}));
  BOOST_TEST(times_polled(polling, 100, AdaptivePolling::longest / 2) == 100);
  // Once for each doubling of the pause, and then once in each longest pause.
  BOOST_TEST(times_polled(polling, 1023 + 10 * 1024, AdaptivePolling::longest) == 10 + 10);
  BOOST_TEST(times_polled(polling, 2000, AdaptivePolling::longest / 2) >=
             2000 - AdaptivePolling::longest_pause);
}

}  // namespace ghost::net
