// What a way of playing must provide.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/player/match_view.hpp"
#include "engine/text/text_file.hpp"

namespace ghost {

/// Whether a verdict is news, or is told again to a bot that reconnected.
enum class Delivery { first, repeated };

/// Plays one seat of one match.
class Player {
 public:
  virtual ~Player() = default;

  virtual Move move(const MatchView& view) = 0;
  /// After a challenge. By default a known word that starts with the sequence, or no letters.
  virtual Sequence name_word(const MatchView& view);
  /// Called with the view as the round ended, before the verdict's life and word are taken.
  virtual void on_verdict(MatchView& /*view*/, const Verdict& /*verdict*/, Delivery /*delivery*/) {}
};

/// Thinking that is too long for a move.
class BackgroundTask {
 public:
  virtual ~BackgroundTask() = default;

  /// Runs on any thread while play goes on, so it shares nothing that changes with the strategy.
  virtual void work() = 0;
  /// Then runs on the playing thread, and is quick.
  virtual void conclude() = 0;
};

/// One bot's way of playing, and what it remembers. It outlives its players and its studies.
class Strategy {
 public:
  /// Gives the text of a file for `recall`. That is slow, and may run on any thread.
  using Snapshot = std::function<std::string()>;

  virtual ~Strategy() = default;

  /// A tournament starts, and no player of the last one is left. Long work is left to studies.
  virtual void enter(const Rules& /*rules*/,
                     const std::shared_ptr<const Dictionary>& /*dictionary*/) {}
  /// Asked after `enter` until there is none, and again as rounds end. One runs at a time.
  virtual std::unique_ptr<BackgroundTask> next_task() { return nullptr; }
  /// `view` is the new match's, for a strategy that knows better than its list.
  virtual std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) = 0;

  /// Whether earlier matches change its play, so that their order matters.
  virtual bool learns() const { return false; }
  /// Whether its players may block, and so need a thread of their own.
  virtual bool is_slow() const { return false; }

  /// What it has learned so far; null if it does not learn.
  virtual Snapshot memory() const { return nullptr; }
  /// Before `enter`. Throws InputError.
  virtual void recall(TextFile& /*memory*/) {}
};

/// Does a strategy's pending studies on this thread.
void finish_tasks(Strategy& strategy);

}  // namespace ghost
