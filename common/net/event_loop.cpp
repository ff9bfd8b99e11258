#include "common/net/event_loop.hpp"

#include <array>
#include <csignal>
#include <deque>
#include <list>
#include <optional>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

#include "common/net/adaptive_polling.hpp"
#include "common/net/connection.hpp"
#include "common/net/pause_free_clock.hpp"
#include "common/net/program_link.hpp"
#include "common/process/cores.hpp"
#include "common/process/stop_signal.hpp"

namespace ghost::net {
namespace {

using namespace std::chrono_literals;

constexpr Duration time_to_close = 500ms;

/// Raises the limit on file descriptors, and returns how many sockets may use. Files get the rest.
std::size_t room_for_sockets() {
  constexpr rlim_t reserve = 24;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  return std::max(limit.rlim_cur, reserve + 2) - reserve;
}

}  // namespace

class EventLoop::Impl final : Connection::Owner {
 public:
  explicit Impl(Signals signals) {
    if (signals == Signals::leave) return;
    signals_.add(SIGINT);
    signals_.add(SIGTERM);
    if (!process::ignores_hangups()) signals_.add(SIGHUP);
  }

 private:
  friend class EventLoop;
  using Acceptor = asio::basic_socket_acceptor<tcp, asio::io_context::executor_type>;

  struct Listener {
    Acceptor acceptor;
    asio::steady_timer pause;
    Security security;
  };

  struct PeriodicTask {
    asio::steady_timer timer;
    Duration period;
    std::function<void(Time)> work;
  };

  struct Closing {
    Time deadline;
    std::weak_ptr<Connection> connection;
  };

  void attach(Endpoint& endpoint) {
    endpoint_ = &endpoint;
    for (Listener& listener : listeners_) accept(listener);
    await_signal();
    asio::post(io_, [this] { wake(); });
  }

  /// Every event goes through here: tell the endpoint, send what it queued, and set the timer.
  void handle(const auto& event) {
    if (!endpoint_->finished()) event(clock_.observe(Clock::now()));
    for (const auto& connection : to_flush_) connection->flush();
    to_flush_.clear();

    const bool finished = endpoint_->finished();
    if (finished && closing_.empty()) return io_.stop();
    const Time wanted = std::min(finished ? never : clock_.to_real(endpoint_->next_wake()),
                                 closing_.empty() ? never : closing_.front().deadline);
    // Most deadlines are met, so letting the timer fire too early is cheaper than resetting it.
    if (wanted >= timer_time_) return;
    timer_time_ = wanted;
    if (waiting_ == Waiting::poll) return;  // `spin` watches the clock, which is more exact
    timer_.expires_at(wanted);
    timer_.async_wait([this](error_code cancelled) {
      if (!cancelled) wake();
    });
  }

  void wake() {
    timer_time_ = never;
    for (; !closing_.empty() && closing_.front().deadline <= Clock::now(); closing_.pop_front()) {
      if (const auto connection = closing_.front().connection.lock()) connection->abort();
    }
    handle([this](Time now) {
      if (!clock_.is_recovering(Clock::now())) endpoint_->on_time(now);
    });
  }

  /// Keeps a handler queued, because Asio then polls the sockets and never sleeps.
  void spin() {
    asio::post(io_, [this] {
      if (Clock::now() >= timer_time_) wake();
      spin();
    });
  }

  /// With a program there are two sources to poll, so Asio does it, for as long as that pays.
  void poll_after_message() {
    if (waiting_ != Waiting::adaptive) return;
    polling_.restart(Clock::now());
    if (has_program_ && !std::exchange(is_polling_all_, true)) poll_all();
  }

  void poll_all() {
    is_polling_all_ = polling_.goes_on(Clock::now());
    if (is_polling_all_) asio::post(io_, [this] { poll_all(); });
  }

  void repeat(PeriodicTask& task) {
    task.timer.expires_after(task.period);
    task.timer.async_wait([this, &task](error_code /*never cancelled*/) {
      handle(task.work);
      repeat(task);
    });
  }

  void await_signal() {
    signals_.async_wait([this](error_code /*never cancelled*/, int signal) {
      handle([&](Time now) {
        signal == SIGHUP&& on_hangup_ ? on_hangup_(now) : endpoint_->on_stop_request(now);
      });
      await_signal();
    });
  }

  void accept(Listener& listener) {
    if (sockets_ >= socket_room_) return accept_later(listener, asio::error::no_descriptors);
    listener.acceptor.async_accept([this, &listener](error_code error, Socket socket) {
      if (error) return accept_later(listener, error);
      handle([&](Time now) {
        const auto connection = adopt(std::move(socket), listener.security.tls);
        connection->serve(listener.security.allows_plain);
        endpoint_->on_accept(*connection, now);
      });
      accept(listener);
    });
  }

  void accept_later(Listener& listener, const error_code& error) {
    if (Clock::now() >= next_warning_) {
      warn_(
          fmt::format("cannot accept more than {} connections for now: {}. Those in play go on; "
                      "for more file descriptors raise 'ulimit -n' or systemd's LimitNOFILE",
                      sockets_, error.message()));
      next_warning_ = Clock::now() + 60s;
    }
    listener.pause.expires_after(50ms);
    listener.pause.async_wait(
        [this, &listener](error_code /*never cancelled*/) { accept(listener); });
  }

  std::shared_ptr<Connection> adopt(Socket socket, const Tls& tls) {
    ++sockets_;
    return std::make_shared<Connection>(static_cast<Owner&>(*this), std::move(socket), tls);
  }

  Link& link_to_program(auto program) {
    has_program_ = true;
    const auto on_output = [this](Link& link, std::string_view bytes) {
      handle([&](Time now) { endpoint_->on_bytes(link, bytes, now); });
      poll_after_message();
    };
    const auto on_exit = [this](Link& link, const Disconnection& cause) {
      handle([&](Time now) { endpoint_->on_close(link, cause, now); });
    };
    const auto link = std::make_shared<ProgramLink>(io_, std::move(program),
                                                    ProgramLink::Events{on_output, on_exit});
    link->read();
    return *link;
  }

  void on_bytes(Connection& connection, std::string_view bytes) override {
    handle([&](Time now) { endpoint_->on_bytes(connection, bytes, now); });
    poll_after_message();
  }

  void on_lost(Connection& connection, const Disconnection& cause) override {
    handle([&](Time now) { endpoint_->on_close(connection, cause, now); });
  }

  void on_queued(Connection& connection) override {
    to_flush_.push_back(connection.shared_from_this());
  }

  void on_closing(Connection& connection) override {
    closing_.push_back({Clock::now() + time_to_close, connection.weak_from_this()});
  }

  void on_ended(Connection& /*connection*/) override {
    if (--sockets_ == 0 && endpoint_->finished()) io_.stop();
  }

  bool prefers_polling() override {
    if (waiting_ == Waiting::sleep || sockets_ != 1 || has_program_) return false;
    return waiting_ == Waiting::poll || polling_.goes_on(Clock::now());
  }

  /// A pause in polling delays a message that arrives in it, so pauses are a round trip apart.
  Time polling_deadline() const override { return std::min(timer_time_, Clock::now() + 50us); }

  /// A bot answers the first half of a large read before it handles the second. The server can then
  /// work at the same time, where otherwise each would wait for the other.
  std::size_t first_part_size(std::size_t bytes) const override {
    constexpr std::size_t worth_halving = 2048;
    return !listeners_.empty() || bytes < worth_halving ? bytes : bytes / 2;
  }

  asio::io_context io_{1};
  std::list<Listener> listeners_;
  asio::signal_set signals_{io_};
  asio::steady_timer timer_{io_};
  std::list<PeriodicTask> tasks_;
  PauseFreeClock clock_;
  Time timer_time_ = never;  // in real time
  Time next_warning_;
  Endpoint* endpoint_ = nullptr;
  Waiting waiting_ = Waiting::sleep;
  AdaptivePolling polling_;
  bool has_program_ = false;
  bool is_polling_all_ = false;
  Address server_;
  Tls server_tls_;
  std::function<void(Time)> on_hangup_;
  std::function<void(std::string_view)> warn_;
  std::size_t sockets_ = 0;
  std::size_t socket_room_ = 0;
  std::vector<std::shared_ptr<Connection>> to_flush_;
  std::deque<Closing> closing_;
  // One thread each, started on first use. They come last because they post to `io_` until joined.
  std::array<std::optional<asio::thread_pool>, worker_count> workers_;
};

EventLoop::EventLoop(Signals signals) : impl_{std::make_unique<Impl>(signals)} {}

EventLoop::~EventLoop() = default;

Address EventLoop::listen(const Address& address, Security security,
                          std::function<void(std::string_view)> warn) {
  impl_->warn_ = std::move(warn);
  impl_->socket_room_ = room_for_sockets();
  try {
    const auto found = tcp::resolver{impl_->io_}.resolve(address.host, std::to_string(address.port),
                                                         tcp::resolver::numeric_service);
    impl_->listeners_.push_back({{impl_->io_, found.begin()->endpoint()},
                                 asio::steady_timer{impl_->io_},
                                 std::move(security)});
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error{
        fmt::format("cannot listen on {}: {}", address.to_string(), error.code().message())};
  }
  return Address::parse(to_string(impl_->listeners_.back().acceptor.local_endpoint()));
}

void EventLoop::set_server(const Address& address, Tls tls) {
  impl_->server_ = address;
  impl_->server_tls_ = std::move(tls);
}

void EventLoop::on_hangup(std::function<void(Time)> task) {
  impl_->on_hangup_ = std::move(task);
  impl_->signals_.add(SIGHUP);
  process::hold_hangups(false);
}

Link& EventLoop::dial() {
  const auto connection = impl_->adopt(Socket{impl_->io_}, impl_->server_tls_);
  connection->dial(impl_->server_);
  return *connection;
}

void EventLoop::start(Worker worker, Task task) {
  auto& thread = impl_->workers_[static_cast<int>(worker)];
  if (!thread) {
    thread.emplace(1);
    // Results must reach the disk even while the bots use every core.
    if (worker != Worker::storing) asio::post(*thread, process::lower_thread_priority);
  }
  asio::post(*thread, [&loop = *impl_, task = std::move(task)]() mutable {
    try {
      task.work();
    } catch (const std::exception&) {
      task.done = [error = std::current_exception()](Time) { std::rethrow_exception(error); };
    }
    asio::post(loop.io_, [&loop, task = std::move(task)] { loop.handle(task.done); });
  });
}

Time EventLoop::now() const {
  return impl_->clock_.from_real(Clock::now());
}

Link& EventLoop::start_program(const process::ProcessSpec& spec) {
  return impl_->link_to_program(spec);
}

Link& EventLoop::attach_program(process::Descriptor socket) {
  return impl_->link_to_program(std::move(socket));
}

void EventLoop::ignore_pauses(Duration recovery) {
  impl_->clock_.start(Clock::now(), recovery);
  every(PauseFreeClock::tick, [](Time /*now*/) {});
}

void EventLoop::every(Duration period, std::function<void(Time)> task) {
  impl_->repeat(
      impl_->tasks_.emplace_back(asio::steady_timer{impl_->io_}, period, std::move(task)));
}

void EventLoop::run(Endpoint& endpoint, Waiting waiting) {
  impl_->attach(endpoint);
  impl_->waiting_ = waiting;
  if (waiting == Waiting::poll) impl_->spin();
  impl_->io_.run();
}

void EventLoop::step(Endpoint& endpoint) {
  if (impl_->endpoint_ == nullptr) impl_->attach(endpoint);
  impl_->handle([](Time /*now*/) {});
  impl_->io_.run_one();
}

}  // namespace ghost::net
