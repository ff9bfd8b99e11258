// Gives all live matches that have the same house words one shared copy of them.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "engine/player/solved_game.hpp"
#include "engine/rules/shared_house_words.hpp"
#include "proto/ghost.pb.h"

namespace ghost::bot {

class HouseWordsCache {
 public:
  /// Keeps its words in the cache, which must outlive it. Null stands for no house words.
  using Handle = std::shared_ptr<const SharedHouseWords>;

  /// Call for every MatchStart, as one may refer to the one before.
  Handle read(const v1::MatchStart& message, const SolvedGame& game);
  /// The best guess for an unknown match: those of the last two matches, if they were the same.
  Handle usual() const { return is_repeated_ ? latest_ : nullptr; }
  /// Call when the game may change, once no match holds a handle.
  void clear() { latest_.reset(); }

  /// The approximate memory used.
  std::size_t bytes() const { return bytes_; }

 private:
  Handle find_or_add(const v1::MatchStart& message, const SolvedGame& game);

  std::map<std::string, std::weak_ptr<const SharedHouseWords>> by_text_;
  std::size_t bytes_ = 0;
  Handle latest_;
  bool is_repeated_ = false;
};

}  // namespace ghost::bot
