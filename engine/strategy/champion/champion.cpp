#include "engine/strategy/champion/champion.hpp"

#include "engine/strategy/champion/champion_state.hpp"
#include "engine/strategy/champion/learning/learning.hpp"

namespace ghost::champion {
namespace {

/// An opponent may play each variant in another way.
OpponentId opponent_in(const Variant& variant, std::string_view name) {
  const OpponentId named = opponent_named(name);
  if (variant == plain_ghost) return named;
  return static_cast<OpponentId>(mix(static_cast<std::uint64_t>(named), variant.name));
}

class ChampionPlayer final : public Player {
 public:
  ChampionPlayer(std::shared_ptr<ChampionState> state, const MatchSetup& setup)
      : state_{std::move(state)}, house_words_{setup.house_words} {
    std::ranges::transform(setup.names, opponents_.begin(), [&](std::string_view name) {
      return opponent_in(setup.rules.variant, name);
    });
  }

  Move move(const MatchView& view) override { return state_->move(view, seating(view)); }

  Sequence name_word(const MatchView& view) override {
    const std::optional<Sequence> word = state_->policy().name_word(view, seating(view).opponents);
    return word ? *word : Player::name_word(view);
  }

  void on_verdict(MatchView& view, const Verdict& verdict, Delivery delivery) override {
    if (delivery == Delivery::first) state_->learn(view, seating(view), verdict);
    if (view.rules().disclosure == Disclosure::withheld) apply_rulings(view, verdict);
  }

 private:
  Seating seating(const MatchView& view) const {
    return {std::span{opponents_}.first(view.rules().players), house_words_};
  }

  std::shared_ptr<ChampionState> state_;
  SharedHouseWords house_words_;
  std::array<OpponentId, max_players> opponents_{};
};

static_assert(sizeof(ChampionPlayer) < 300, "a live match may take 1 KiB in all");

}  // namespace

void Champion::enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) {
  state_.start([rules, dictionary, shared = shared_] {
    return std::make_shared<ChampionState>(std::make_shared<GameTables>(rules, dictionary), shared);
  });
}

std::unique_ptr<BackgroundTask> Champion::next_task() {
  if (auto task = state_.take_task()) return task;
  return state_.is_started() ? state_.result()->next_task() : nullptr;
}

std::unique_ptr<Player> Champion::join(const MatchSetup& setup, MatchView& view) {
  state_.result()->policy().join(setup, view);
  return std::make_unique<ChampionPlayer>(state_.result(), setup);
}

Strategy::Snapshot Champion::memory() const {
  const std::scoped_lock lock{shared_->mutex};
  return [copy = std::make_shared<Memory>(shared_->memory)] { return copy->text(); };
}

}  // namespace ghost::champion
