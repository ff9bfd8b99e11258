// A clock, processes and a network that exist only in memory, and fail as a seed tells them to.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "engine/random.hpp"
#include "proto/link.hpp"

namespace ghost::test {

class FakeWorld {
 public:
  /// One run of a program.
  class Process final : public proto::Host {
   public:
    explicit Process(FakeWorld& world) : world_{&world} {}

    void run(proto::Endpoint& endpoint);
    bool is_running() const { return endpoint_ != nullptr && !endpoint_->finished(); }
    /// Its peers are told, or if the whole machine went down, hear nothing more.
    void kill(bool silently);
    /// It handles nothing for so long, as after SIGSTOP.
    void freeze(proto::Duration span) { frozen_until_ = world_->now_ + span; }

    proto::Link& dial() override;
    void start(proto::Lane lane, proto::Task task) override;
    proto::Time now() const override { return world_->now_; }

   private:
    friend FakeWorld;
    using Event = std::function<void(proto::Endpoint&)>;

    void handle(Event event);
    void drain();

    FakeWorld* world_;
    proto::Endpoint* endpoint_ = nullptr;
    std::deque<Event> events_;
    std::array<proto::Time, proto::lane_count> lanes_free_{};
    proto::Time alarm_ = proto::never;
    proto::Time frozen_until_;
  };

  struct Weather {
    proto::Duration latency{};  // one way, at most
    double cuts = 0;            // the chance, for each write, that the link breaks inside it
    double stalls = 0;          // the chance that it is held up
    double splits = 0;          // the chance that it arrives in two pieces
  };

  explicit FakeWorld(std::uint64_t seed);
  ~FakeWorld();

  proto::Time now() const { return now_; }
  Process& spawn() { return processes_.emplace_back(*this); }
  /// Where all links are dialled to.
  void listen(Process& server) { server_ = &server; }
  void after(proto::Duration span, std::function<void()> event) {
    events_.emplace(now_ + span, std::move(event));
  }
  /// Returns whether `condition` came to hold within `span`.
  bool run_until(const std::function<bool()>& condition, proto::Duration span);

  proto::Duration up_to(proto::Duration longest) {
    return std::chrono::floor<proto::Duration>(longest * random.fraction());
  }

  Random random;
  Weather weather;
  std::uint64_t links_cut = 0;

 private:
  class End;

  proto::Time now_;
  std::multimap<proto::Time, std::function<void()>> events_;
  std::deque<Process> processes_;
  std::vector<std::unique_ptr<End>> ends_;
  Process* server_ = nullptr;
};

}  // namespace ghost::test
