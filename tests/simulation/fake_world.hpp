// A clock, processes and a network that exist only in memory, and fail as a seed tells them to.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "common/net/link.hpp"
#include "engine/random.hpp"

namespace ghost::test {

class FakeWorld {
 public:
  /// One run of a program.
  class Process final : public net::Host {
   public:
    explicit Process(FakeWorld& world) : world_{&world} {}

    void run(net::Endpoint& endpoint);
    bool is_running() const { return endpoint_ != nullptr && !endpoint_->finished(); }
    /// Its peers are told, or if the whole machine went down, hear nothing more.
    void kill(bool silently);
    /// It handles nothing for so long, as after SIGSTOP.
    void freeze(net::Duration span) { frozen_until_ = world_->now_ + span; }

    net::Link& dial() override;
    void start(net::Worker worker, net::Task task) override;
    net::Time now() const override { return world_->now_; }

   private:
    friend FakeWorld;
    using Event = std::function<void(net::Endpoint&)>;

    void handle(Event event);
    void drain();

    FakeWorld* world_;
    net::Endpoint* endpoint_ = nullptr;
    std::deque<Event> events_;
    std::array<net::Time, net::worker_count> workers_free_{};
    net::Time timer_ = net::never;
    net::Time frozen_until_;
  };

  struct Weather {
    net::Duration latency{};  // one way, at most
    double cuts = 0;          // the chance, for each write, that the link breaks inside it
    double stalls = 0;        // the chance that it is held up
    double splits = 0;        // the chance that it arrives in two pieces
  };

  explicit FakeWorld(std::uint64_t seed);
  ~FakeWorld();

  net::Time now() const { return now_; }
  Process& spawn() { return processes_.emplace_back(*this); }
  /// Where all links are dialled to.
  void listen(Process& server) { server_ = &server; }
  void after(net::Duration span, std::function<void()> event) {
    events_.emplace(now_ + span, std::move(event));
  }
  /// Returns whether `condition` came to hold within `span`.
  bool run_until(const std::function<bool()>& condition, net::Duration span);

  net::Duration up_to(net::Duration longest) {
    return std::chrono::floor<net::Duration>(longest * random.fraction());
  }

  Random random;
  Weather weather;
  std::uint64_t links_cut = 0;

 private:
  class End;

  net::Time now_;
  std::multimap<net::Time, std::function<void()>> events_;
  std::deque<Process> processes_;
  std::vector<std::unique_ptr<End>> ends_;
  Process* server_ = nullptr;
};

}  // namespace ghost::test
