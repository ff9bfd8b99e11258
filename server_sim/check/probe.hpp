// One bot's connection, for a script that sends a message and waits for the answer.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "server_sim/lobby/guest.hpp"
#include "server_sim/lobby/handout.hpp"

namespace ghost::sim {

/// What a bot got wrong.
class Mistake : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Answers pings and hands out the dictionary by itself, and keeps all else for the script.
class Probe final : public proto::Endpoint {
 public:
  struct Surroundings {
    std::function<void(Endpoint&)> await_event;
    std::function<Time()> now;
    /// How the bot's program ended, if we started it and it has.
    std::function<std::optional<std::string>()> ending;
  };

  explicit Probe(Surroundings surroundings) : surroundings_{std::move(surroundings)} {}

  bool is_connected() const { return channel_.has_value(); }
  /// Returns whether it connected in time.
  bool await_connection(Duration time);
  /// Throws Mistake unless the next message is of this kind, and comes in time.
  v1::BotMessage await(v1::BotMessage::BodyCase kind, Duration time);
  void pause(Duration time);

  /// Bytes for a bot that is not connected are dropped, which the next `await` reports.
  void send(const v1::ServerMessage& message) { send_bytes(proto::encode_frame(message)); }
  void send_bytes(std::string_view bytes);
  /// Starts a tournament. `handout` must stay until the next.
  void hand_out(const Handout& handout);
  void hang_up();
  /// Forgets what the script has not awaited.
  void clear() { inbox_.clear(); }

  void on_accept(proto::Link& link, Time now) override;
  void on_bytes(proto::Link& link, std::string_view bytes, Time now) override;
  void on_close(proto::Link& link, const proto::Loss& loss, Time now) override;
  void on_time(Time /*now*/) override {}
  void on_stop_request(Time /*now*/) override { throw std::runtime_error{"stopped by a signal"}; }
  Time next_wake() const override { return wake_; }
  bool finished() const override { return false; }

 private:
  bool wait_until(const std::function<bool()>& condition, Duration time);
  void receive(const v1::BotMessage& message);

  Surroundings surroundings_;
  std::optional<proto::Channel> channel_;
  proto::BotMessageParser parser_;
  const Handout* handout_ = nullptr;
  std::deque<v1::BotMessage> inbox_;
  std::string loss_;
  Time wake_ = proto::never;
};

}  // namespace ghost::sim
