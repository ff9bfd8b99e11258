// How the champion plays a round where it has no plan for the whole match.
#pragma once

#include <memory>
#include <optional>

#include "engine/player/strategy.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// One serves all matches of a tournament.
class Policy {
 public:
  virtual ~Policy() = default;

  // These lock the memory themselves, so that no search need hold the lock.

  /// May give a new match other words than the bot's.
  virtual void join(const MatchSetup& /*setup*/, MatchView& /*view*/) {}
  virtual Move move(const MatchView& view, Opponents opponents) = 0;
  /// Returns none to use the default: a word from the match's trie.
  virtual std::optional<Sequence> name_word(const MatchView& /*view*/, Opponents /*opponents*/) {
    return std::nullopt;
  }

  // These are called with the memory locked, and so is each task's `conclude`.

  virtual void end_round(const MatchView& view, Opponents opponents, const Verdict& verdict) = 0;
  virtual std::unique_ptr<BackgroundTask> next_task() = 0;
};

/// For plain GHOST with each kind of dictionary, and for the variants. `shared` outlives them.
std::unique_ptr<Policy> make_open_policy(std::shared_ptr<const GameTables> tables,
                                         SharedMemory& shared);
std::unique_ptr<Policy> make_private_policy(std::shared_ptr<const GameTables> tables,
                                            SharedMemory& shared);
std::unique_ptr<Policy> make_variant_policy(std::shared_ptr<const GameTables> tables,
                                            SharedMemory& shared);

}  // namespace ghost::champion
