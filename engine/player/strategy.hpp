// The interfaces that a strategy implements.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/match_solver/player_model.hpp"
#include "engine/player/match_view.hpp"
#include "engine/player/solved_game.hpp"
#include "engine/text/text_file.hpp"

namespace ghost {

/// Whether a verdict is new, or is sent again to a bot that reconnected.
enum class Delivery { first, repeated };

struct MoveChance {
  Move move;
  double chance = 0;
};

/// Plays one seat of one match.
class Player {
 public:
  virtual ~Player() = default;

  virtual Move move(const MatchView& view) = 0;
  /// How likely `move` is to return each move. Empty if the player cannot say exactly.
  virtual std::vector<MoveChance> move_chances(const MatchView& /*view*/) const { return {}; }
  /// After a challenge. By default a known word that starts with the sequence, or no letters.
  virtual Sequence name_word(const MatchView& view);
  /// Called with the view as the round ended, before the loser drops a life or the word is banned.
  virtual void on_verdict(MatchView& /*view*/, const Verdict& /*verdict*/, Delivery /*delivery*/) {}
};

/// A computation that takes too long to run during a move.
class BackgroundTask {
 public:
  virtual ~BackgroundTask() = default;

  /// Runs on any thread while play goes on, so it must share no mutable state with the strategy.
  virtual void work() = 0;
  /// Then runs on the playing thread, and is quick.
  virtual void conclude() = 0;
};

/// One bot's way of playing, and what it remembers. It outlives its players and its tasks.
class Strategy {
 public:
  /// Returns the text of a memory file for `recall`. It is slow, and may run on any thread.
  using Snapshot = std::function<std::string()>;

  virtual ~Strategy() = default;

  /// Starts a tournament; no player of the last one is left. Slow work belongs in `next_task`.
  virtual void enter(const Rules& /*rules*/,
                     const std::shared_ptr<const Dictionary>& /*dictionary*/) {}
  /// Called after `enter` until it returns null, and again as rounds end. One task runs at a time.
  virtual std::unique_ptr<BackgroundTask> next_task() { return nullptr; }
  /// Creates the player for a new match. The strategy may change the words in `view`.
  virtual std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) = 0;

  /// Why it cannot play under these rules, to follow its name in a sentence. Empty if it can.
  virtual std::string refusal(const Rules& /*rules*/) const { return {}; }
  bool plays(const Variant& variant) const { return refusal({.variant = variant}).empty(); }
  /// How it plays, for the match solver. Null unless a PlayerModel describes it exactly.
  virtual std::shared_ptr<const PlayerModel> model() const { return nullptr; }
  /// Whether earlier matches change its play, so that their order matters.
  virtual bool learns() const { return false; }
  /// Whether a move in this game may need a long search. If so, its players may run on another
  /// thread, at the same time as the strategy's own functions, and also after the next `enter`.
  virtual bool searches(const SolvedGame& game) const;

  /// What it has learned so far; null if it does not learn.
  virtual Snapshot memory() const { return nullptr; }
  /// Loads a saved memory. Call it before `enter`. Throws InputError.
  virtual void recall(TextFile& /*memory*/) {}
};

/// Runs the pending tasks of a strategy, or of a part of one, on this thread.
void finish_tasks(auto& source) {
  while (const auto task = source.next_task()) {
    task->work();
    task->conclude();
  }
}

}  // namespace ghost
