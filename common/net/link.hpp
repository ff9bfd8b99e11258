// The interfaces between the protocol's state machines and the network, which tests can fake.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace ghost::net {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = std::chrono::nanoseconds;
inline constexpr Time never = Time::max();

/// One connection. It is valid until it is closed from either end, and never calls back by itself.
class Link {
 public:
  virtual ~Link() = default;

  /// Queues bytes, which are sent together once the current event has been handled.
  virtual void send(std::string_view bytes) = 0;
  virtual std::size_t unsent() const = 0;
  /// Whether the peer has taken all that was sent, as far as this end can tell.
  virtual bool is_drained() { return unsent() == 0; }
  /// Sends what is queued, then closes. No further event comes for this link, not even `on_close`.
  virtual void close() = 0;
  /// The other end's address, for messages.
  virtual std::string peer() const = 0;
};

struct Disconnection {
  std::string why;
  bool untrusted = false;  // the peer's certificate did not verify, or it used no TLS
  int exit_status = 0;     // if the peer was a child process
};

/// A state machine that is given events and the current time, and never blocks.
class Endpoint {
 public:
  virtual ~Endpoint() = default;

  virtual void on_accept(Link& link, Time /*now*/) { link.close(); }
  virtual void on_bytes(Link& link, std::string_view bytes, Time now) = 0;
  virtual void on_close(Link& link, const Disconnection& cause, Time now) = 0;
  /// Called at the start, and at `next_wake()`. It may be called early.
  virtual void on_time(Time now) = 0;
  /// SIGINT, SIGTERM or SIGHUP.
  virtual void on_stop_request(Time now) = 0;

  virtual Time next_wake() const = 0;
  virtual bool finished() const = 0;
};

/// Each worker is a thread that does its tasks in order.
enum class Worker { preparing, deciphering, thinking, storing };
inline constexpr std::size_t worker_count = 4;

struct Task {
  std::function<void()> work;      // on the worker's thread
  std::function<void(Time)> done;  // afterwards, as an event
};

/// The services that an endpoint needs: connections, worker threads and a clock.
class Host {
 public:
  virtual ~Host() = default;

  /// A link to the server, which can be written to at once. A failure comes as `on_close`.
  virtual Link& dial() = 0;
  virtual void start(Worker worker, Task task) = 0;
  /// May be called on any thread.
  virtual Time now() const = 0;
};

}  // namespace ghost::net
