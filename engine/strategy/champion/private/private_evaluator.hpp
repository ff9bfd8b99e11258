// Works out one sequence's PrivateEvaluation from those of its continuations.
#pragma once

#include <array>
#include <optional>

#include "engine/strategy/champion/private/private_evaluation.hpp"

namespace ghost::champion {

/// An opponent is pictured as a fairly careful player of its own words, each of which it knows by
/// chance. What it was seen to do at a sequence overrides that picture.
class PrivateEvaluator {
 public:
  struct Choice {
    std::optional<Move> move;  // none for a bluff, which is any letter outside `letters()`
    float loss = 2;
  };

  PrivateEvaluator(Lookahead<PrivateEvaluation>& lookahead, const SearchNode& node);

  PrivateEvaluation evaluation() const;
  /// On our turn.
  Choice best_choice() const;
  LetterSet letters() const { return letters_; }

 private:
  /// One letter, as the mover and we see it.
  struct Branch {
    float safe;          // the chance that the mover knows words there and thinks it safe,
    float unsafe;        // or knows some and does not
    float next_knows;    // the chance that the next player knows a word there
    float loss;          // our chance of losing after it,
    float loss_if_lost;  // and if the next player knows none
    int visits;
  };

  void gather_branches(Lookahead<PrivateEvaluation>& lookahead);
  PerPlayer unknown_words() const;
  void settle_loss(Branch& branch) const;
  void read_histories();

  float loss_of_challenge() const;
  void evaluate_their_turn(PrivateEvaluation& evaluation) const;
  float loss_after_their_letter() const;

  const SearchContext* context_;
  SearchNode node_;
  int mover_;  // these three are offsets
  int last_;
  int next_;
  LetterSet letters_;
  float word_;               // the chance that the sequence is one
  float surest_onward_ = 0;  // the chance of the likeliest longer word
  float unknown_ = 0;        // the chance that the mover has a letter outside `letters_`
  float no_way_out_ = 1;     // the chance that the mover sees no safe letter
  PerPlayer knows_word_;     // by opponent: the sequence itself,
  PerPlayer knows_onward_;   // a longer word,
  PerPlayer fears_onward_;   // and a longer word by which it is doomed
  const MoveHistory* history_ = nullptr;        // the mover's
  std::array<Branch, alphabet_size> branches_;  // in the order of `letters_`
};

}  // namespace ghost::champion
