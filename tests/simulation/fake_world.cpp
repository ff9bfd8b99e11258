#include "tests/simulation/fake_world.hpp"

#include <stdexcept>
#include <utility>

namespace ghost::test {

using namespace std::chrono_literals;
using net::Endpoint;

/// One end of a connection.
class FakeWorld::End final : public net::Link {
 public:
  End(FakeWorld& world, Process* process) : owner{process}, world_{&world} {}

  void send(std::string_view bytes) override {
    if (!is_open) throw std::logic_error{"a closed link was written to"};
    if (outbox_.empty()) world_->after({}, [this] { flush(); });
    outbox_ += bytes;
  }
  std::size_t unsent() const override { return outbox_.size(); }
  void close() override {
    is_open = false;
    flush();
    if (!is_cut_) report_cause();
  }
  std::string peer() const override { return "the other end"; }

  /// Has `event` happen at the other end, after all that was sent before.
  void deliver(std::function<void(Endpoint&)> event) {
    latest_ = std::max(latest_, world_->now_ + world_->up_to(world_->weather.latency));
    world_->events_.emplace(latest_, [this, event = std::move(event)] {
      other->owner->handle([this, event](Endpoint& endpoint) {
        if (other->is_open) event(endpoint);
      });
    });
  }

  void report_cause() {
    deliver([this](Endpoint& endpoint) {
      other->is_open = false;
      endpoint.on_close(*other, {"the link broke"}, world_->now_);
    });
  }

  Process* owner;
  End* other = nullptr;
  bool is_open = true;

 private:
  void flush() {
    std::string bytes = std::exchange(outbox_, {});
    if (is_cut_ || bytes.empty()) return;
    Random& dice = world_->random;
    const Weather& odds = world_->weather;
    if (dice.chance(odds.stalls)) latest_ = std::max(latest_, world_->now_ + world_->up_to(20s));
    const bool breaks = dice.chance(odds.cuts);
    const std::size_t first =
        breaks || dice.chance(odds.splits) ? dice.below(bytes.size()) : bytes.size();
    deliver_bytes(bytes.substr(0, first));
    if (!breaks) return deliver_bytes(bytes.substr(first));

    // Either end, both or neither may get to know.
    ++world_->links_cut;
    is_cut_ = other->is_cut_ = true;
    if (dice.chance(0.7)) report_cause();
    if (dice.chance(0.7)) other->report_cause();
  }

  void deliver_bytes(std::string bytes) {
    if (bytes.empty()) return;
    deliver([this, bytes = std::move(bytes)](Endpoint& endpoint) {
      endpoint.on_bytes(*other, bytes, world_->now_);
    });
  }

  FakeWorld* world_;
  std::string outbox_;
  net::Time latest_;
  bool is_cut_ = false;
};

FakeWorld::FakeWorld(std::uint64_t seed) : random{seed}, now_{1h} {}

FakeWorld::~FakeWorld() = default;

bool FakeWorld::run_until(const std::function<bool()>& condition, net::Duration span) {
  const net::Time end = now_ + span;
  while (!condition()) {
    if (events_.empty() || events_.begin()->first > end) return false;
    const auto event = events_.extract(events_.begin());
    now_ = event.key();
    event.mapped()();
  }
  return true;
}

void FakeWorld::Process::run(Endpoint& endpoint) {
  endpoint_ = &endpoint;
  handle([this](Endpoint& self) { self.on_time(now()); });
}

void FakeWorld::Process::kill(bool silently) {
  endpoint_ = nullptr;
  events_.clear();
  for (const auto& end : world_->ends_) {
    if (end->owner == this && std::exchange(end->is_open, false) && !silently) end->close();
  }
}

net::Link& FakeWorld::Process::dial() {
  Process* const server = world_->server_;
  End& near = *world_->ends_.emplace_back(std::make_unique<End>(*world_, this));
  End& far = *world_->ends_.emplace_back(std::make_unique<End>(*world_, server));
  near.other = &far;
  far.other = &near;
  if (server->is_running()) {
    near.deliver([this, &far](Endpoint& endpoint) { endpoint.on_accept(far, now()); });
  } else {
    far.close();
  }
  return near;
}

void FakeWorld::Process::start(net::Worker worker, net::Task task) {
  net::Time& free = workers_free_[static_cast<int>(worker)];
  free = std::max(free, now()) + world_->up_to(20ms);
  world_->events_.emplace(free, [this, task = std::move(task)] {
    handle([this, task](Endpoint& /*self*/) {
      task.work();
      task.done(now());
    });
  });
}

void FakeWorld::Process::handle(Event event) {
  events_.push_back(std::move(event));
  if (events_.size() == 1) drain();
}

void FakeWorld::Process::drain() {
  if (now() < frozen_until_) return world_->after(frozen_until_ - now(), [this] { drain(); });
  for (; !events_.empty() && is_running(); events_.pop_front()) events_.front()(*endpoint_);
  if (!is_running()) return events_.clear();
  if (endpoint_->next_wake() >= timer_) return;
  timer_ = std::max(endpoint_->next_wake(), now());
  world_->events_.emplace(timer_, [this, set_for = timer_] {
    if (set_for != timer_) return;
    timer_ = net::never;
    handle([this](Endpoint& self) { self.on_time(now()); });
  });
}

}  // namespace ghost::test
