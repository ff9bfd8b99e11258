// Steps through a sequence in the match's trie, the plans' trie and the memory at the same time.
#pragma once

#include <string_view>

#include "engine/strategy/champion/planning/table_model.hpp"
#include "engine/strategy/champion/tables/game_tables.hpp"

namespace ghost::champion {

/// A sequence's node in the match's trie, the plans' trie and the memory.
struct SearchNode {
  Cursor at;
  NodeId planned = no_node;
  int mover = 0;                                // how many turns after us the mover is
  const SeenSequence* seen_sequence = nullptr;  // null if nothing is remembered from here on
  SequenceKey key{};                            // valid only with a `seen_sequence`

  int visits() const { return seen_sequence != nullptr ? seen_sequence->visits : 0; }
};

class SearchContext {
 public:
  /// Without a `memory`, opponents are known by their models alone.
  SearchContext(const GameTables& tables, const MatchTrie& words, const TableModel& table,
                const Memory* memory)
      : tables_{&tables}, words_{&words}, table_{&table}, memory_{memory} {}

  const GameTables& tables() const { return *tables_; }
  const MatchTrie& words() const { return *words_; }
  const TableModel& table() const { return *table_; }

  SearchNode root() const {
    const SequenceKey key = tables_->root_key();
    return {words_->root(), Trie::root, table_->turn == 0 ? 0 : table_->players - table_->turn,
            memory_ != nullptr ? memory_->find_seen_sequence(key) : nullptr, key};
  }

  SearchNode step(const SearchNode& from, char letter) const {
    SearchNode to{.at = words_->step(from.at, letter),
                  .mover = from.mover + 1 == table_->players ? 0 : from.mover + 1};
    if (tables_->is_open()) {
      to.planned = words_->shared_node(to.at);
    } else if (from.planned != no_node) {
      to.planned = tables_->trie().child(from.planned, letter);
    }
    if (from.seen_sequence != nullptr && from.seen_sequence->onward.contains(letter)) {
      to.key = extend(from.key, letter);
      to.seen_sequence = memory_->find_seen_sequence(to.key);
    }
    return to;
  }

  SearchNode find(std::string_view sequence) const {
    SearchNode node = root();
    for (const char letter : sequence) node = step(node, letter);
    return node;
  }

  static int mover_offset(const SearchNode& node) { return offset_of(node.mover); }
  int last_mover_offset(const SearchNode& node) const {
    return offset_of((node.mover == 0 ? table_->players : node.mover) - 1);
  }
  int next_mover_offset(const SearchNode& node) const {
    return offset_of(node.mover + 1 == table_->players ? 0 : node.mover + 1);
  }
  const OpponentModel& model(int offset) const { return table_->models[offset]; }

  int opening_length() const { return table_->lacks_opening ? 0 : tables_->rules().opening; }
  bool can_challenge(const SearchNode& node) const { return node.at.length > opening_length(); }
  bool words_end_rounds() const { return tables_->rules().completion == Completion::automatic; }

  /// What the opponent at `offset` has done at `node`, or null.
  const MoveHistory* history(const SearchNode& node, int offset) const {
    if (node.seen_sequence == nullptr || offset >= table_->own_offsets()) return nullptr;
    return memory_->find_history(table_->opponents[offset], table_->players, node.key);
  }

 private:
  const GameTables* tables_;
  const MatchTrie* words_;
  const TableModel* table_;
  const Memory* memory_;
};

}  // namespace ghost::champion
