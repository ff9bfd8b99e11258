// Walks a round's sequences in the match's words, the plans' trie and the memory, all in step.
#pragma once

#include <string_view>

#include "engine/strategy/champion/planning/groundwork.hpp"
#include "engine/strategy/champion/planning/lineup.hpp"

namespace ghost::champion {

/// One sequence's place in each of them.
struct Spot {
  Cursor at;
  NodeId planned = no_node;
  int mover = 0;                         // how many turns behind us
  const Footprint* footprint = nullptr;  // null if nothing is remembered from here on
  SequenceKey key{};                     // only with a footprint

  int visits() const { return footprint != nullptr ? footprint->visits : 0; }
};

class Scene {
 public:
  /// Without a `memory`, opponents are known by their tempers alone.
  Scene(const Groundwork& groundwork, const MatchTrie& words, const Lineup& lineup,
        const Memory* memory)
      : groundwork_{&groundwork}, words_{&words}, lineup_{&lineup}, memory_{memory} {}

  const Groundwork& groundwork() const { return *groundwork_; }
  const MatchTrie& words() const { return *words_; }
  const Lineup& lineup() const { return *lineup_; }

  Spot root() const {
    const SequenceKey key = groundwork_->root_key();
    return {words_->root(), Trie::root, lineup_->turn == 0 ? 0 : lineup_->players - lineup_->turn,
            memory_ != nullptr ? memory_->find_footprint(key) : nullptr, key};
  }

  Spot step(const Spot& from, char letter) const {
    Spot to{.at = words_->step(from.at, letter),
            .mover = from.mover + 1 == lineup_->players ? 0 : from.mover + 1};
    if (groundwork_->is_open()) {
      to.planned = words_->shared_node(to.at);
    } else if (from.planned != no_node) {
      to.planned = groundwork_->trie().child(from.planned, letter);
    }
    if (from.footprint != nullptr && from.footprint->onward.contains(letter)) {
      to.key = extend(from.key, letter);
      to.footprint = memory_->find_footprint(to.key);
    }
    return to;
  }

  Spot find(std::string_view sequence) const {
    Spot spot = root();
    for (const char letter : sequence) spot = step(spot, letter);
    return spot;
  }

  static int mover_lane(const Spot& spot) { return lane_of(spot.mover); }
  int last_mover_lane(const Spot& spot) const {
    return lane_of((spot.mover == 0 ? lineup_->players : spot.mover) - 1);
  }
  int next_mover_lane(const Spot& spot) const {
    return lane_of(spot.mover + 1 == lineup_->players ? 0 : spot.mover + 1);
  }
  const Temper& temper(int lane) const { return lineup_->tempers[lane]; }

  bool can_challenge(const Spot& spot) const {
    return spot.at.length > groundwork_->rules().opening;
  }
  bool words_end_rounds() const { return groundwork_->rules().completion == Completion::automatic; }

  /// What the opponent in `lane` has done at `spot`, or null.
  const Note* note(const Spot& spot, int lane) const {
    if (spot.footprint == nullptr || lane >= lineup_->own_lanes()) return nullptr;
    return memory_->find_note(lineup_->opponents[lane], lineup_->players, spot.key);
  }

 private:
  const Groundwork* groundwork_;
  const MatchTrie* words_;
  const Lineup* lineup_;
  const Memory* memory_;
};

}  // namespace ghost::champion
