// The champion's choices in one tournament, with an open dictionary or a private one.
#pragma once

#include <memory>
#include <optional>

#include "engine/player/strategy.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

class Policy {
 public:
  virtual ~Policy() = default;

  virtual Move move(const MatchView& view, Opponents opponents) = 0;
  /// Returns none to use the default: a word from the match's trie.
  virtual std::optional<Sequence> name_word(const MatchView& /*view*/, Opponents /*opponents*/) {
    return std::nullopt;
  }
  virtual void end_round() = 0;
  virtual std::unique_ptr<BackgroundTask> next_task() = 0;
};

/// `memory` outlives the policy.
std::unique_ptr<Policy> make_open_policy(std::shared_ptr<const GameTables> tables,
                                         const Memory& memory);
std::unique_ptr<Policy> make_private_policy(std::shared_ptr<const GameTables> tables,
                                            const Memory& memory);

}  // namespace ghost::champion
