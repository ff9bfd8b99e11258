// The event loop, which runs an Endpoint on real sockets, timers, signals and threads.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/tls.hpp"

namespace ghost::net {

enum class Waiting {
  sleep,
  adaptive,  // polls briefly after each message while that succeeds, and otherwise sleeps
  poll,      // has the lowest latency, but uses a whole core
};

class EventLoop final : public Host {
 public:
  /// Only one loop in a process should take SIGINT and SIGTERM.
  enum class Signals { take, leave };

  explicit EventLoop(Signals signals = Signals::take);
  ~EventLoop() override;

  struct Listening {
    Address address;  // with the port that the system chose, if 0 was asked for
    bool is_loopback;
  };
  /// `warn` is told when connections cannot be accepted. Throws std::runtime_error.
  Listening listen(const Address& address, Tls tls, std::function<void(std::string_view)> warn);

  /// Where `dial` connects to.
  void set_server(const Address& address, Tls tls);
  Link& dial() override;
  void start(Worker worker, Task task) override;
  Time now() const override { return Clock::now(); }

  /// Calls `task` as an event once every `period`, while the loop runs.
  void every(Duration period, std::function<void(Time)> task);

  /// Returns once `endpoint` is finished and its output is sent, or half a second after finishing.
  void run(Endpoint& endpoint, Waiting waiting = Waiting::sleep);
  /// In place of `run`, for a script: sends what is queued, and waits for one event.
  void step(Endpoint& endpoint);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace ghost::net
