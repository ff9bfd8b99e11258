// The event loop, which runs an Endpoint on real sockets, timers, signals and threads.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/tls.hpp"
#include "common/process/child_process.hpp"
#include "common/process/descriptor.hpp"

namespace ghost::net {

enum class Waiting {
  sleep,
  adaptive,  // polls briefly after each message while that succeeds, and otherwise sleeps
  poll,      // has the lowest latency, but uses a whole core
};

class EventLoop final : public Host {
 public:
  /// Only one loop in a process should take SIGINT, SIGTERM and SIGHUP.
  enum class Signals { take, leave };

  explicit EventLoop(Signals signals = Signals::take);
  ~EventLoop() override;

  /// Adds an address, and returns it with the port that the system chose if 0 was asked for. `warn`
  /// is told when connections cannot be accepted. Throws std::runtime_error.
  Address listen(const Address& address, Security security,
                 std::function<void(std::string_view)> warn);

  /// Where `dial` connects to.
  void set_server(const Address& address, Tls tls);
  Link& dial() override;
  void start(Worker worker, Task task) override;
  Time now() const override;
  /// The link's events go to the endpoint. The program's standard output is a terminal.
  Link& start_program(const process::ProcessSpec& spec);
  /// The same for a program that runs already, at the other end of `socket`.
  Link& attach_program(process::Descriptor socket);
  /// From now on the loop's time leaves out any pause of this process. After one, `on_time` is
  /// held back for up to `recovery`, so that peers that were paused too can resume.
  void ignore_pauses(Duration recovery = {});

  /// Calls `task` as an event once every `period`, while the loop runs.
  void every(Duration period, std::function<void(Time)> task);
  /// Calls `task` as an event at each SIGHUP, which is otherwise a request to stop.
  void on_hangup(std::function<void(Time)> task);

  /// Returns once `endpoint` is finished and its output is sent, or half a second after finishing.
  void run(Endpoint& endpoint, Waiting waiting = Waiting::sleep);
  /// In place of `run`, for a script: sends what is queued, and waits for one event.
  void step(Endpoint& endpoint);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace ghost::net
