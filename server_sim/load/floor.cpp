// The floor of a load test: a bare TCP echo, with no protocol and no game.
#include <deque>
#include <system_error>
#include <thread>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/net/adaptive_polling.hpp"
#include "common/process/stop_signal.hpp"
#include "server_sim/load/measurement.hpp"

namespace ghost::sim {
namespace {

using net::Clock;
using net::Waiting;

int checked(int result) {
  if (result >= 0) return result;
  throw std::system_error{errno, std::generic_category(), "cannot measure the floor"};
}

/// Uses only system calls, because a library's overhead would be measured as part of the floor.
class BareSocket {
 public:
  explicit BareSocket(int descriptor) : descriptor_{checked(descriptor)} {
    const int on = 1;
    setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }
  BareSocket(const BareSocket&) = delete;
  BareSocket& operator=(const BareSocket&) = delete;
  ~BareSocket() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  /// Both transfer what they can without blocking, and return the number of bytes.
  std::size_t write(std::size_t bytes) {
    const std::size_t size = std::min(bytes, buffer_.size());
    if (size == 0) return 0;
    return std::max<ssize_t>(0,
                             send(descriptor_, buffer_.data(), size, MSG_DONTWAIT | MSG_NOSIGNAL));
  }
  std::size_t read() {
    return std::max<ssize_t>(0, recv(descriptor_, buffer_.data(), buffer_.size(), MSG_DONTWAIT));
  }

  void sleep(bool has_output, Time until) const {
    const std::int64_t left = std::max(until - Clock::now(), Duration{}).count();
    const timespec timeout{left / std::nano::den, left % std::nano::den};
    pollfd watched{descriptor_, static_cast<short>(has_output ? POLLIN | POLLOUT : POLLIN), 0};
    ppoll(&watched, 1, &timeout, nullptr);
  }

 private:
  int descriptor_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{16} << 10);
};

void echo(BareSocket& socket, MessageSizes sizes, Waiting waiting, const std::stop_token& stop) {
  std::size_t received = 0;
  std::size_t unsent_bytes = 0;
  net::AdaptivePolling polling;
  while (!stop.stop_requested()) {
    if (waiting != Waiting::poll && !polling.goes_on(Clock::now())) {
      socket.sleep(unsent_bytes > 0, Clock::now() + std::chrono::milliseconds{100});
    }
    const std::size_t fresh = socket.read();
    received += fresh;
    unsent_bytes += received / sizes.request * sizes.reply;
    received %= sizes.request;
    unsent_bytes -= socket.write(unsent_bytes);
    if (fresh > 0 && waiting == Waiting::adaptive) polling.restart(Clock::now());
  }
}

Histogram drive(BareSocket& socket, const Pace& pace, MessageSizes sizes, Waiting waiting) {
  Histogram latency;
  Pacer pacer{pace, Clock::now()};
  std::deque<Time> in_flight;
  std::size_t received = 0;
  std::size_t unsent_bytes = 0;
  for (Time now = Clock::now();
       (now < pacer.end() || !in_flight.empty()) && !process::is_stopping();) {
    for (; in_flight.size() < pace.concurrency && pacer.next_due(now) <= now; pacer.take()) {
      in_flight.push_back(pacer.next_due(now));
      unsent_bytes += sizes.request;
    }
    unsent_bytes -= socket.write(unsent_bytes);
    const bool has_room = in_flight.size() < pace.concurrency;
    if (waiting != Waiting::poll) {
      socket.sleep(unsent_bytes > 0,
                   has_room ? std::min(pacer.next_due(now), pacer.end()) : pacer.end());
    }
    received += socket.read();
    now = Clock::now();
    for (; received >= sizes.reply; received -= sizes.reply, in_flight.pop_front()) {
      if (in_flight.front() >= pacer.measured_from()) latency.record(now - in_flight.front());
    }
  }
  return latency;
}

}  // namespace

Histogram measure_floor(const Pace& pace, MessageSizes sizes, Waiting generator, Waiting bot) {
  sockaddr_in loopback{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const address = reinterpret_cast<sockaddr*>(&loopback);
  socklen_t size = sizeof loopback;
  const BareSocket listener{socket(AF_INET, SOCK_STREAM, 0)};
  checked(bind(listener.descriptor(), address, size));
  checked(listen(listener.descriptor(), 1));
  checked(getsockname(listener.descriptor(), address, &size));
  BareSocket near{socket(AF_INET, SOCK_STREAM, 0)};
  checked(connect(near.descriptor(), address, size));
  BareSocket far{accept(listener.descriptor(), nullptr, nullptr)};

  // The load test's timers are exact, while a poll's timeout may be 50 µs late by default.
  prctl(PR_SET_TIMERSLACK, 1);
  const std::jthread responder{[&](const std::stop_token& stop) { echo(far, sizes, bot, stop); }};
  return drive(near, pace, sizes, generator);
}

}  // namespace ghost::sim
