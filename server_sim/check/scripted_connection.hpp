// One bot's connection, for a script that sends a message and waits for the answer.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "proto/codec.hpp"
#include "server_sim/lobby/client.hpp"
#include "server_sim/lobby/dictionary_provider.hpp"

namespace ghost::sim {

/// What a bot got wrong.
class CheckFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Answers pings and dictionary requests itself, and queues all other messages for the script.
class ScriptedConnection final : public net::Endpoint {
 public:
  struct Hooks {
    std::function<void(Endpoint&)> await_event;
    std::function<Time()> now;
    /// How the bot's program ended, if we started it and it has.
    std::function<std::optional<std::string>()> ending;
    /// Whether the bot's author knows only lines, and not the protocol's messages.
    bool is_line_bot = false;
  };

  explicit ScriptedConnection(Hooks hooks) : hooks_{std::move(hooks)} {}

  bool is_connected() const { return channel_.has_value(); }
  bool is_line_bot() const { return hooks_.is_line_bot; }
  /// The first that the adapter of a line bot has reported.
  const std::optional<std::string>& stray_line() const { return stray_line_; }
  Client& client() { return client_; }
  /// Returns whether it connected in time.
  bool await_connection(Duration time);
  /// Throws CheckFailure unless the next message is of this kind, and comes in time.
  v1::BotMessage await(v1::BotMessage::BodyCase kind, Duration time);
  /// Drops all other messages. Returns nothing if the time or the connection ends first.
  std::optional<v1::Reply> await_reply_to(std::uint64_t request, Duration time);
  /// Why the connection ended: how the bot's program ended, if it soon does, or else the link's
  /// cause.
  std::string await_cause();
  void pause(Duration time);

  /// Bytes for a bot that is not connected are dropped, which the next `await` reports.
  void send(const v1::ServerMessage& message) { send_bytes(proto::encode_frame(message)); }
  void send_bytes(std::string_view bytes);
  /// Starts a tournament. `provider` must stay alive until the next call. No chunk of the
  /// dictionary is longer than `piece_bytes`.
  void provide(const DictionaryProvider& provider, std::size_t piece_bytes);
  void hang_up();
  /// Discards the queued messages.
  void clear() { inbox_.clear(); }

  void on_accept(net::Link& link, Time now) override;
  void on_bytes(net::Link& link, std::string_view bytes, Time now) override;
  void on_close(net::Link& link, const net::Disconnection& cause, Time now) override;
  void on_time(Time /*now*/) override {}
  void on_stop_request(Time /*now*/) override { throw std::runtime_error{"stopped by a signal"}; }
  Time next_wake() const override { return wake_; }
  bool finished() const override { return false; }

 private:
  bool wait_until(const std::function<bool()>& condition, Duration time);
  void receive(const v1::BotMessage& message);

  Hooks hooks_;
  std::optional<proto::Channel> channel_;
  Client client_;  // ready while there is a channel
  proto::BotMessageParser parser_;
  const DictionaryProvider* provider_ = nullptr;
  std::size_t piece_bytes_ = 0;
  std::deque<v1::BotMessage> inbox_;
  std::string cause_;
  std::optional<std::string> stray_line_;
  Time wake_ = net::never;
};

}  // namespace ghost::sim
