#include "server_sim/lobby/bad_network.hpp"

#include <algorithm>
#include <utility>

#include "proto/limits.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;
using proto::Duration;
using proto::Time;

/// The link that the inner endpoint sees.
class BadNetwork::Wire final : public proto::Link, public std::enable_shared_from_this<Wire> {
 public:
  Wire(BadNetwork& network, proto::Link& link)
      : real{&link}, network_{&network}, peer_{link.peer()} {}

  void send(std::string_view bytes) override {
    if (outbox.empty()) network_->written_.push_back(shared_from_this());
    outbox += bytes;
    outward_bytes += bytes.size();
  }
  std::size_t unsent() const override { return outward_bytes + real->unsent(); }
  void close() override {
    closed = true;
    network_->written_.push_back(shared_from_this());
  }
  std::string peer() const override { return peer_; }

  proto::Link* real;    // null once it has ended
  bool closed = false;  // for the inner endpoint
  std::string outbox;
  std::size_t inward_bytes = 0;
  std::size_t outward_bytes = 0;
  Time latest_inward;
  Time latest_outward;

 private:
  BadNetwork* network_;
  std::string peer_;
};

BadNetwork::BadNetwork(proto::Endpoint& inner, Faults faults, std::uint64_t seed)
    : inner_{&inner}, faults_{faults}, random_{seed} {}

BadNetwork::~BadNetwork() = default;

void BadNetwork::on_accept(proto::Link& link, Time now) {
  const auto wire = wires_[&link] = std::make_shared<Wire>(*this, link);
  if (faults_.drop_every > 0s) {
    const auto life = std::chrono::floor<Duration>(faults_.drop_every * (0.5 + random_.fraction()));
    events_.emplace(now + life, Event{wire, Event::Kind::cut});
  }
  if (inner_->finished()) {
    wire->close();
  } else {
    inner_->on_accept(*wire, now);
  }
  dispatch(now);
}

void BadNetwork::on_bytes(proto::Link& link, std::string_view bytes, Time now) {
  const auto wire = wires_.at(&link);
  // Each piece is charged for its bookkeeping, so that single bytes cannot pile up either.
  wire->inward_bytes += bytes.size() + sizeof(Event);
  if (wire->inward_bytes > proto::max_unsent_bytes) {
    happen({wire, Event::Kind::cut}, now);
    return dispatch(now);
  }
  events_.emplace(arrival(wire->latest_inward, now),
                  Event{wire, Event::Kind::inward, std::string{bytes}});
}

void BadNetwork::on_close(proto::Link& link, const proto::Loss& loss, Time now) {
  sever(*wires_.at(&link), loss, now);
  dispatch(now);
}

void BadNetwork::on_time(Time now) {
  while (!events_.empty() && events_.begin()->first <= now) {
    happen(events_.extract(events_.begin()).mapped(), now);
  }
  if (!inner_->finished()) inner_->on_time(now);
  dispatch(now);
}

void BadNetwork::on_stop_request(Time now) {
  inner_->on_stop_request(now);
  for (const auto& [link, wire] : std::exchange(wires_, {}))
    std::exchange(wire->real, nullptr)->close();
}

Time BadNetwork::next_wake() const {
  return std::min(inner_->finished() ? proto::never : inner_->next_wake(),
                  events_.empty() ? proto::never : events_.begin()->first);
}

/// As on TCP, nothing overtakes what was sent before it.
Time BadNetwork::arrival(Time& latest, Time now) {
  const auto jitter = std::chrono::floor<Duration>(faults_.jitter * random_.fraction());
  return latest = std::max(latest, now + (faults_.lag + jitter) / 2);
}

void BadNetwork::dispatch(Time now) {
  for (const auto& wire : std::exchange(written_, {})) {
    std::string bytes = std::exchange(wire->outbox, {});
    Time due = arrival(wire->latest_outward, now);
    for (int cuts = faults_.split_frames ? 2 : 0; cuts > 0 && bytes.size() > 1; --cuts) {
      const std::size_t cut = 1 + random_.below(bytes.size() - 1);
      events_.emplace(due, Event{wire, Event::Kind::outward, bytes.substr(0, cut)});
      bytes.erase(0, cut);
      wire->latest_outward = due += 100us;  // so that the pieces are read apart
    }
    events_.emplace(due, Event{wire, Event::Kind::outward, std::move(bytes)});
    if (wire->closed) events_.emplace(due, Event{wire, Event::Kind::hang_up});
  }
}

void BadNetwork::happen(const Event& event, Time now) {
  Wire& wire = *event.wire;
  proto::Link* const real = wire.real;
  if (real == nullptr) return;
  switch (event.kind) {
    case Event::Kind::inward:
      wire.inward_bytes -= event.bytes.size() + sizeof(Event);
      if (!wire.closed) inner_->on_bytes(wire, event.bytes, now);
      return;
    case Event::Kind::outward:
      wire.outward_bytes -= event.bytes.size();
      return real->send(event.bytes);
    case Event::Kind::hang_up:
    case Event::Kind::cut: sever(wire, {"its link was cut on purpose"}, now); return real->close();
  }
}

void BadNetwork::sever(Wire& wire, const proto::Loss& loss, Time now) {
  if (!std::exchange(wire.closed, true)) inner_->on_close(wire, loss, now);
  wires_.erase(std::exchange(wire.real, nullptr));
}

}  // namespace ghost::sim
