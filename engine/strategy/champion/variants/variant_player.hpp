// The champion's seat in one match of a variant.
#pragma once

#include "engine/strategy/champion/learning/learning.hpp"
#include "engine/strategy/champion/variants/variant_policy.hpp"

namespace ghost::champion {

class VariantPlayer final : public Player {
 public:
  /// Gives `view` the policy's latest words, which the match then keeps.
  VariantPlayer(std::shared_ptr<VariantPolicy> policy, const MatchSetup& setup, MatchView& view)
      : policy_{std::move(policy)}, words_{policy_->words()} {
    view.use_dictionary(words_.dictionary, setup.house_words);
    // An opponent may play each variant in another way.
    std::ranges::transform(setup.names, opponents_.begin(), [&](std::string_view name) {
      const auto named = static_cast<std::uint64_t>(opponent_named(name));
      return static_cast<OpponentId>(mix(named, setup.rules.variant.name));
    });
  }

  Move move(const MatchView& view) override { return policy_->move(view, words_, opponents_); }

  Sequence name_word(const MatchView& view) override {
    return policy_->name_word(view).value_or(Sequence{});
  }

  void on_verdict(MatchView& view, const Verdict& verdict, Delivery delivery) override {
    if (delivery == Delivery::first) policy_->learn(view, opponents_, verdict);
    if (view.rules().disclosure == Disclosure::withheld) apply_rulings(view, verdict);
  }

 private:
  std::shared_ptr<VariantPolicy> policy_;
  PlannedWords words_;
  std::array<OpponentId, max_players> opponents_{};
};

}  // namespace ghost::champion
