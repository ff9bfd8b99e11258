// Who is likely to lose a round, when nobody knows the others' words or the referee's.
#pragma once

#include <array>
#include <optional>

#include "engine/strategy/champion/planning/lookahead.hpp"

namespace ghost::champion {

struct PrivateEvaluation {
  /// For each opponent, the chance that it knows a word that starts here,
  PerPlayer knows;
  /// and the chance that it does, but would be forced to lose if its words were the only ones.
  PerPlayer doomed;
  /// The chance that each player loses, if we play to minimize our own, and if the player who moved
  /// or is to move against us knows such a word.
  PerPlayer losers;
  /// If the player to move knows none, it or the last mover loses: this is the last mover's chance.
  /// None where `losers` covers that case too.
  std::optional<float> last_loses_if_no_word;
  /// The chance of the likeliest word that starts here.
  float best_word = 0;

  static PrivateEvaluation solve(Lookahead<PrivateEvaluation>& lookahead, const SearchNode& node);
  static PrivateEvaluation guess(const SearchContext& context, const SearchNode& node);
};

/// The chance that the referee takes the sequence as a word.
float chance_of_word(const SearchContext& context, const SearchNode& node);

/// The letters that may lead toward a word: from our list, our guesses or earlier play.
LetterSet candidate_letters(const SearchContext& context, const SearchNode& node);

/// Evaluates one sequence from its continuations. An opponent is modelled as a fairly careful
/// player who knows each word with some chance. Its move history overrides that model.
class PrivateEvaluator {
 public:
  struct Choice {
    std::optional<Move> move;  // none for a bluff, which is any letter outside `letters()`
    PerPlayer losers;
  };

  PrivateEvaluator(Lookahead<PrivateEvaluation>& lookahead, const SearchNode& node);

  PrivateEvaluation evaluation() const;
  /// On our turn. `worth` is what each player's loss is worth to us.
  Choice best_choice(const PerPlayer& worth) const;
  /// The same among some of `letters()`.
  char best_letter(LetterSet choices, const PerPlayer& worth) const;
  LetterSet letters() const { return letters_; }

 private:
  /// One letter, as the mover and we see it.
  struct Branch {
    float safe;        // the chance that the mover knows words there and thinks it safe,
    float unsafe;      // or knows some and does not
    float next_knows;  // the chance that the next player knows a word there
    int visits;
    PerPlayer losers;
    std::optional<float> mover_loses_if_no_word;
  };

  void gather_branches(Lookahead<PrivateEvaluation>& lookahead);
  PerPlayer unknown_words() const;
  void combine_losers(Branch& branch) const;
  void read_histories();

  float loss_of_challenge() const;
  void evaluate_their_turn(PrivateEvaluation& evaluation) const;
  float last_loses_if_challenged() const;
  PerPlayer losers_after_their_letter() const;

  const SearchContext* context_;
  SearchNode node_;
  int mover_;  // these three are offsets
  int last_;
  int next_;
  LetterSet letters_;
  float word_;               // the chance that the sequence is one
  float best_onward_ = 0;    // the chance of the likeliest longer word
  float unknown_ = 0;        // the chance that the mover has a letter outside `letters_`
  float none_safe_ = 1;      // the chance that the mover sees no safe letter
  PerPlayer knows_word_;     // by opponent: the sequence itself,
  PerPlayer knows_onward_;   // a longer word,
  PerPlayer doomed_onward_;  // and a longer word by which it is doomed
  const MoveHistory* history_ = nullptr;            // the mover's
  std::array<Branch, max_alphabet_size> branches_;  // in the order of `letters_`
};

}  // namespace ghost::champion
