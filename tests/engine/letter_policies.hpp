// Players of plain GHOST that pick evenly among the letters that a function gives.
#pragma once

#include <vector>

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::test {

using LetterPolicy = LetterSet (*)(const MatchTrie& words, Cursor at);

struct NamedPolicy {
  std::string_view name;
  LetterPolicy letters;
};

inline LetterSet last_safe_letter(const MatchTrie& words, Cursor at) {
  return LetterSet{std::bit_floor(minimax_letters(words, at).bits())};
}

inline LetterSet vowels_first(const MatchTrie& words, Cursor at) {
  constexpr LetterSet vowels{0b1'0000'0100'0001'0001'0001};
  const LetterSet letters = random_letters(words, at);
  return (letters & vowels).empty() ? letters : letters & vowels;
}

inline constexpr std::array baseline_policies{NamedPolicy{"random", random_letters},
                                              NamedPolicy{"contest", contest_letters},
                                              NamedPolicy{"minimax", minimax_letters}};

/// Ways of playing of which the champion has no model.
inline constexpr std::array unmodelled_policies{NamedPolicy{"last safe letter", last_safe_letter},
                                                NamedPolicy{"vowels first", vowels_first}};

/// Plays by one policy after another, for `rounds` rounds each.
class PolicyStrategy final : public Strategy {
 public:
  explicit PolicyStrategy(LetterPolicy policy) : PolicyStrategy{{policy}, 1} {}
  PolicyStrategy(std::vector<LetterPolicy> policies, int rounds)
      : policies_{std::move(policies)}, rounds_each_{rounds} {}

  std::unique_ptr<Player> join(const MatchSetup& /*setup*/, MatchView& /*view*/) override {
    return std::make_unique<PolicyPlayer>(*this);
  }

 private:
  class PolicyPlayer final : public Player {
   public:
    explicit PolicyPlayer(PolicyStrategy& self) : self_{&self} {}

    Move move(const MatchView& view) override {
      const MatchTrie& words = view.words();
      if (view.round().can_challenge() && deserves_challenge(words, words.cursor())) {
        return Move::challenge();
      }
      const std::size_t policy = self_->rounds_ / self_->rounds_each_ % self_->policies_.size();
      return Move::add(view.random().pick(self_->policies_[policy](words, words.cursor())));
    }
    void on_verdict(MatchView& /*view*/, const Verdict& /*verdict*/,
                    Delivery /*delivery*/) override {
      ++self_->rounds_;
    }

   private:
    PolicyStrategy* self_;
  };

  std::vector<LetterPolicy> policies_;
  int rounds_each_;
  int rounds_ = 0;
};

}  // namespace ghost::test
