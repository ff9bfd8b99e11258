// A player outside this program, who plays in place of the strategy: a line bot or a person.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bot/session/async_strategy.hpp"

namespace ghost::bot {

/// It is asked one thing at a time, and solves no ciphers.
class ExternalPlayer : public AsyncStrategy {
 public:
  using Factory = std::function<std::unique_ptr<ExternalPlayer>(SessionContext&, Replies&)>;

  struct Failure {
    int status = 0;  // as a process's
    bool starts_again = false;
    /// Whether nothing is waiting for it but the request that it has just lost.
    bool may_be_done = false;
    Duration pause{};  // before it starts again
  };

  /// Adds to the login what the server must know of it.
  virtual void announce(v1::Hello& /*hello*/) const {}
  /// Called until it returns true, which says that the player is ready for this game.
  virtual bool prepare(const std::shared_ptr<const SolvedGame>& game, Duration move_time) = 0;
  /// The server has forgotten its requests, so an answer to one is dropped.
  virtual void cancel_requests() = 0;
  /// The tournament or the session is over.
  virtual void stop() = 0;
  virtual bool is_running() const { return true; }
  /// Whether it has failed, and the server has not forgotten its requests since.
  virtual bool is_down() const { return false; }

  /// Whether a link's events are for this player, and not from the server.
  virtual bool owns(const net::Link& link) const = 0;
  virtual void on_bytes(std::string_view bytes, Time now) = 0;
  virtual Failure on_close(int status) = 0;
  virtual std::optional<Failure> on_time(Time now) = 0;
  virtual Time next_wake() const = 0;
};

}  // namespace ghost::bot
