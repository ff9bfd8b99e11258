// `casual`: plays as people do, with common words, a short look-ahead, bluffs and oversights.
#pragma once

#include "engine/player/background_value.hpp"
#include "engine/strategy/casual/bluff_letters.hpp"
#include "engine/words/commonness.hpp"

namespace ghost {

struct CasualLevel {
  int vocabulary;     // the rarest level of Familiarity that it knows
  int turns_ahead;    // how many of its own letters it sees, this one included
  double bluffs;      // the chance that it bluffs when it sees that it will lose
  double oversights;  // the chance that it plays on when it should challenge
};

inline constexpr CasualLevel casual_novice{10, 1, 0.5, 0.25};
inline constexpr CasualLevel casual_regular{20, 2, 0.35, 0.12};
inline constexpr CasualLevel casual_expert{35, 3, 0.25, 0.04};

class Casual final : public Strategy {
 public:
  /// Throws InputError if `commonness` knows no word.
  explicit Casual(CasualLevel level, Commonness commonness = Commonness::from_scowl());

  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override;
  std::unique_ptr<BackgroundTask> next_task() override { return vocabulary_.take_task(); }
  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;
  bool searches(const SolvedGame& game) const override {
    return !game.rules.variant.only_appends();
  }

 private:
  struct Vocabulary {
    std::shared_ptr<const Dictionary> words;
    BluffLetters bluff_letters;
  };

  CasualLevel level_;
  std::shared_ptr<const Commonness> commonness_;
  BackgroundValue<Vocabulary> vocabulary_;
};

}  // namespace ghost
