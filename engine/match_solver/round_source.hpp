// Makes the graph of a round from a game's words, for any lineup of players.
#pragma once

#include <memory>

#include "engine/match_solver/player_model.hpp"
#include "engine/match_solver/round_graph.hpp"
#include "engine/rules/shared_house_words.hpp"
#include "engine/solver/fragment_graph.hpp"

namespace ghost {

/// Nobody gives a round away on purpose: a player who plays to win does not bluff, and challenges
/// only a finished word or a bluff.
class RoundSource {
 public:
  /// Null if the game has too many positions for a graph, as Xghost and Spook always have.
  static std::shared_ptr<const RoundSource> of(const Variant& variant,
                                               std::shared_ptr<const Dictionary> dictionary,
                                               const SharedHouseWords& house_words);

  /// `dictionary` owns `fragments`, which is null in plain GHOST.
  RoundSource(const Variant& variant, std::shared_ptr<const Dictionary> dictionary,
              const FragmentGraph* fragments)
      : variant_{variant}, dictionary_{std::move(dictionary)}, fragments_{fragments} {}

  /// With the house words in it. In plain GHOST its nodes are the positions.
  const Dictionary& dictionary() const { return *dictionary_; }
  /// The positions in a variant; null in plain GHOST.
  const FragmentGraph* fragments() const { return fragments_; }
  /// `no_node` if the sequence leads to no word.
  NodeId position(std::string_view sequence) const {
    return fragments_ != nullptr ? fragments_->find(sequence) : dictionary_->find(sequence);
  }

  /// The positions before this one are too slow to solve again during a move. In plain GHOST they
  /// are the short sequences, since a long one leads to few words.
  NodeId first_quick_position() const;

  /// Those that a round can start with; only the empty sequence for a length of 0.
  std::vector<Sequence> openings(int length) const;
  /// A round that starts with any of `starts`, each as likely.
  RoundGraph graph(Lineup lineup, std::span<const Sequence> starts) const;

 private:
  Variant variant_;
  std::shared_ptr<const Dictionary> dictionary_;
  const FragmentGraph* fragments_;
};

}  // namespace ghost
