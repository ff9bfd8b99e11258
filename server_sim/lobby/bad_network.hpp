// Simulates a bad network: wraps an endpoint, and delays, splits and cuts its links' traffic.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "common/net/link.hpp"
#include "engine/random.hpp"

namespace ghost::sim {

struct Faults {
  net::Duration lag{};         // added to each round trip
  net::Duration jitter{};      // at most this much more
  net::Duration drop_every{};  // on average; zero for never
  bool split_frames = false;

  bool operator==(const Faults&) const = default;
};

class BadNetwork final : public net::Endpoint {
 public:
  BadNetwork(net::Endpoint& inner, Faults faults, std::uint64_t seed);

  void on_accept(net::Link& link, net::Time now) override;
  void on_bytes(net::Link& link, std::string_view bytes, net::Time now) override;
  void on_close(net::Link& link, const net::Disconnection& cause, net::Time now) override;
  void on_time(net::Time now) override;
  void on_stop_request(net::Time now) override;
  net::Time next_wake() const override;
  bool finished() const override { return inner_->finished() && links_.empty(); }

 private:
  class DelayedLink;

  struct Event {
    enum class Kind { inward, outward, cut };

    std::shared_ptr<DelayedLink> delayed;
    Kind kind;
    std::string bytes;
  };

  net::Time arrival(net::Time& latest, net::Time now);
  void dispatch(net::Time now);
  void apply_event(const Event& event, net::Time now);
  void disconnect(DelayedLink& delayed, const net::Disconnection& cause, net::Time now);

  net::Endpoint* inner_;
  Faults faults_;
  Random random_;
  std::unordered_map<const net::Link*, std::shared_ptr<DelayedLink>> links_;
  std::vector<std::shared_ptr<DelayedLink>> written_;
  std::multimap<net::Time, Event> events_;
};

}  // namespace ghost::sim
