// Stands between an endpoint and its links, and makes them slow, choppy and prone to break.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/random.hpp"
#include "proto/link.hpp"

namespace ghost::sim {

struct Faults {
  proto::Duration lag{};         // added to each round trip
  proto::Duration jitter{};      // at most this much more
  proto::Duration drop_every{};  // on average; zero for never
  bool split_frames = false;

  bool operator==(const Faults&) const = default;
};

class BadNetwork final : public proto::Endpoint {
 public:
  BadNetwork(proto::Endpoint& inner, Faults faults, std::uint64_t seed);
  ~BadNetwork() override;

  void on_accept(proto::Link& link, proto::Time now) override;
  void on_bytes(proto::Link& link, std::string_view bytes, proto::Time now) override;
  void on_close(proto::Link& link, const proto::Loss& loss, proto::Time now) override;
  void on_time(proto::Time now) override;
  void on_stop_request(proto::Time now) override;
  proto::Time next_wake() const override;
  bool finished() const override { return inner_->finished() && wires_.empty(); }

 private:
  class Wire;

  struct Event {
    enum class Kind { inward, outward, hang_up, cut };

    std::shared_ptr<Wire> wire;
    Kind kind;
    std::string bytes;
  };

  proto::Time arrival(proto::Time& latest, proto::Time now);
  void dispatch(proto::Time now);
  void happen(const Event& event, proto::Time now);
  void sever(Wire& wire, const proto::Loss& loss, proto::Time now);

  proto::Endpoint* inner_;
  Faults faults_;
  Random random_;
  std::unordered_map<const proto::Link*, std::shared_ptr<Wire>> wires_;
  std::vector<std::shared_ptr<Wire>> written_;
  std::multimap<proto::Time, Event> events_;
};

}  // namespace ghost::sim
