// One sequence of a search: the words that it can still become, and its moves.
#pragma once

#include <string>
#include <vector>

#include "engine/solver/move_tally.hpp"
#include "engine/solver/solved_variant.hpp"

namespace ghost {

/// The player whose outcome is wanted.
struct DoomQuestion {
  int players = 2;
  int turn = 0;

  /// Where it loses by playing a word's last letter.
  Positions losing() const { return Positions::every(players, turn); }
};

struct Branch : MoveCounts {
  Move move;
};

/// A search has one for each depth, and reuses it.
class SearchPosition {
 public:
  /// Both must outlive this.
  SearchPosition(const SolvedVariant& shared, const ChangedWords& changed)
      : shared_{&shared},
        changed_{&changed},
        tally_{shared.variant(), shared.dictionary().alphabet().size()} {}

  void set(const Sequence& sequence);
  /// Goes one move on from `parent`, which has been expanded and stays so while this is in use.
  void set(const SearchPosition& parent, Move move);

  const Sequence& sequence() const { return sequence_; }
  /// Whether it can become a word that the match has changed.
  bool is_changed() const { return !added_.ids.empty() || !banned_.ids.empty(); }
  /// The same for any two matches in which the question has the same answer for the same reason.
  const std::string& key(DoomQuestion question);

  /// Lists the branches, from the graph if one is given, and returns the steps that it took. The
  /// graph does not know their `possible` and `losing` words.
  std::size_t expand(Positions losing, const FragmentGraph* graph);
  std::vector<Branch>& branches() { return branches_; }

 private:
  void count_fragments(const FragmentGraph& graph);
  bool has_short_moves() const;
  std::size_t count_short_moves(Positions losing);
  std::size_t count_listed_words(Positions losing);
  SolvedVariant::Tally keep(const std::string& key, std::vector<MoveCounts> counts) const;

  const SolvedVariant* shared_;
  const ChangedWords* changed_;
  const SearchPosition* parent_ = nullptr;
  Move move_;  // from the parent
  Sequence sequence_;
  Candidates listed_;  // the dictionary's
  Candidates added_;
  Candidates banned_;
  MoveTally tally_;
  std::vector<Branch> branches_;
  std::string key_;
};

}  // namespace ghost
