// A way of playing whose replies take time, and so cannot be waited for on the I/O thread.
#pragma once

#include <memory>

#include "bot/session/replies.hpp"
#include "common/store/records.hpp"
#include "engine/match/participant.hpp"

namespace ghost::bot {

struct PendingRequest {
  std::uint64_t id = 0;
  Round round;
  Time asked;
  Time due;       // a reply that is sent by then arrives in time
  Time deadline;  // a reply that is sent after this is certainly late
};

/// Plays one match. Neither function blocks, and the reply goes out through Replies.
class AsyncPlayer {
 public:
  virtual ~AsyncPlayer() = default;

  /// `fallback` gives a quick reply, for a player that must have one in hand.
  virtual void ask(const PendingRequest& request, Participant& fallback) = 0;
  /// Another seat is being asked. It comes only to a bot that announced FEATURE_TURNS.
  virtual void on_turn(const Round& /*round*/, Seat /*asked*/, Time /*deadline*/) {}
  /// It comes only to a person.
  virtual void on_substitution(const Substitution& /*turn*/) {}
  /// `view` has already taken in the verdict.
  virtual void on_verdict(const MatchView& view, const Verdict& verdict, Delivery delivery) = 0;
  /// The memory that it uses for house words.
  virtual std::size_t bytes() const { return 0; }
};

class AsyncStrategy {
 public:
  /// The most requests and verdicts that may wait for it. Past that, a line bot's players throw
  /// LimitError, and a worker's leave their turns to the fallback.
  static constexpr std::size_t max_backlog = 20'000;

  virtual ~AsyncStrategy() = default;

  virtual std::shared_ptr<AsyncPlayer> join(const v1::MatchStart& start, const MatchSetup& setup,
                                            const MatchView& view,
                                            const std::shared_ptr<const SolvedGame>& game) = 0;
};

/// Runs a strategy that may search on a worker thread. If it is late, the fallback is
/// sent. No reply is sent before `delay` has passed.
std::unique_ptr<AsyncStrategy> run_on_worker(Strategy& strategy, SessionContext& context,
                                             Replies& replies, Duration delay);

}  // namespace ghost::bot
