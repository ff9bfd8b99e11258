// Where the state machines meet the network: a real one, or a fake one in a test.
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

  /// Queues bytes, which go out together once the present event has been handled.
  virtual void send(std::string_view bytes) = 0;
  virtual std::size_t unsent() const = 0;
  /// Ends the link after what is queued. No event of it follows, not even `on_close`.
  virtual void close() = 0;
  /// The other end's address, for messages.
  virtual std::string peer() const = 0;
};

struct Disconnection {
  std::string why;
  bool untrusted = false;  // the peer's certificate did not verify
};

/// A state machine that is told of events and the time, and does no waiting of its own.
class Endpoint {
 public:
  virtual ~Endpoint() = default;

  virtual void on_accept(Link& link, Time /*now*/) { link.close(); }
  virtual void on_bytes(Link& link, std::string_view bytes, Time now) = 0;
  virtual void on_close(Link& link, const Disconnection& cause, Time now) = 0;
  /// Called at the start, and at `next_wake()`. It may be called early.
  virtual void on_time(Time now) = 0;
  /// SIGINT or SIGTERM.
  virtual void on_stop_request(Time now) = 0;

  virtual Time next_wake() const = 0;
  virtual bool finished() const = 0;
};

/// Each worker is a thread that does its tasks in order.
enum class Worker { preparing, deciphering, thinking };
inline constexpr std::size_t worker_count = 3;

struct Task {
  std::function<void()> work;      // on the worker's thread
  std::function<void(Time)> done;  // afterwards, as an event
};

/// What a client can ask of the world around it.
class Host {
 public:
  virtual ~Host() = default;

  /// A link to the server, which can be written to at once. A failure comes as `on_close`.
  virtual Link& dial() = 0;
  virtual void start(Worker worker, Task task) = 0;
  /// Any thread may ask.
  virtual Time now() const = 0;
};

}  // namespace ghost::net
