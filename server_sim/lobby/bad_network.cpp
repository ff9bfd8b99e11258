#include "server_sim/lobby/bad_network.hpp"

#include <algorithm>
#include <utility>

#include "proto/limits.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;
using net::Duration;
using net::Time;

/// The link that the inner endpoint sees.
class BadNetwork::DelayedLink final : public net::Link,
                                      public std::enable_shared_from_this<DelayedLink> {
 public:
  DelayedLink(BadNetwork& network, net::Link& link)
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

  net::Link* real;      // null once it has ended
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

BadNetwork::BadNetwork(net::Endpoint& inner, Faults faults, std::uint64_t seed)
    : inner_{&inner}, faults_{faults}, random_{seed} {}

void BadNetwork::on_accept(net::Link& link, Time now) {
  const auto delayed = links_[&link] = std::make_shared<DelayedLink>(*this, link);
  if (faults_.drop_every > 0s) {
    const auto life = std::chrono::floor<Duration>(faults_.drop_every * (0.5 + random_.fraction()));
    events_.emplace(now + life, Event{delayed, Event::Kind::cut});
  }
  if (inner_->finished()) {
    delayed->close();
  } else {
    inner_->on_accept(*delayed, now);
  }
  dispatch(now);
}

void BadNetwork::on_bytes(net::Link& link, std::string_view bytes, Time now) {
  const auto delayed = links_.at(&link);
  // Each piece also counts its Event's size, so that many one-byte pieces reach the limit too.
  delayed->inward_bytes += bytes.size() + sizeof(Event);
  if (delayed->inward_bytes > proto::max_unsent_bytes) {
    apply_event({delayed, Event::Kind::cut}, now);
    return dispatch(now);
  }
  events_.emplace(arrival(delayed->latest_inward, now),
                  Event{delayed, Event::Kind::inward, std::string{bytes}});
}

void BadNetwork::on_close(net::Link& link, const net::Disconnection& cause, Time now) {
  disconnect(*links_.at(&link), cause, now);
  dispatch(now);
}

void BadNetwork::on_time(Time now) {
  while (!events_.empty() && events_.begin()->first <= now) {
    apply_event(events_.extract(events_.begin()).mapped(), now);
  }
  if (!inner_->finished()) inner_->on_time(now);
  dispatch(now);
}

void BadNetwork::on_stop_request(Time now) {
  inner_->on_stop_request(now);
  for (const auto& [link, delayed] : std::exchange(links_, {}))
    std::exchange(delayed->real, nullptr)->close();
}

Time BadNetwork::next_wake() const {
  return std::min(inner_->finished() ? net::never : inner_->next_wake(),
                  events_.empty() ? net::never : events_.begin()->first);
}

/// As on TCP, nothing overtakes what was sent before it.
Time BadNetwork::arrival(Time& latest, Time now) {
  const auto jitter = std::chrono::floor<Duration>(faults_.jitter * random_.fraction());
  return latest = std::max(latest, now + (faults_.lag + jitter) / 2);
}

void BadNetwork::dispatch(Time now) {
  for (const auto& delayed : std::exchange(written_, {})) {
    std::string bytes = std::exchange(delayed->outbox, {});
    Time due = arrival(delayed->latest_outward, now);
    for (int cuts = faults_.split_frames ? 2 : 0; cuts > 0 && bytes.size() > 1; --cuts) {
      const std::size_t cut = 1 + random_.below(bytes.size() - 1);
      events_.emplace(due, Event{delayed, Event::Kind::outward, bytes.substr(0, cut)});
      bytes.erase(0, cut);
      delayed->latest_outward = due += 100us;  // so that the pieces arrive in separate reads
    }
    events_.emplace(due, Event{delayed, Event::Kind::outward, std::move(bytes)});
    if (delayed->closed) events_.emplace(due, Event{delayed, Event::Kind::cut});
  }
}

void BadNetwork::apply_event(const Event& event, Time now) {
  DelayedLink& delayed = *event.delayed;
  net::Link* const real = delayed.real;
  if (real == nullptr) return;
  switch (event.kind) {
    case Event::Kind::inward:
      delayed.inward_bytes -= event.bytes.size() + sizeof(Event);
      if (!delayed.closed) inner_->on_bytes(delayed, event.bytes, now);
      return;
    case Event::Kind::outward:
      delayed.outward_bytes -= event.bytes.size();
      return real->send(event.bytes);
    case Event::Kind::cut:
      disconnect(delayed, {"its link was cut on purpose"}, now);
      return real->close();
  }
}

void BadNetwork::disconnect(DelayedLink& delayed, const net::Disconnection& cause, Time now) {
  if (!std::exchange(delayed.closed, true)) inner_->on_close(delayed, cause, now);
  links_.erase(std::exchange(delayed.real, nullptr));
}

}  // namespace ghost::sim
