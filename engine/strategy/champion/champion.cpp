#include "engine/strategy/champion/champion.hpp"

#include "engine/strategy/champion/learning/learning.hpp"
#include "engine/strategy/champion/variants/variant_player.hpp"

namespace ghost::champion {

class Champion::ChampionPlayer final : public Player {
 public:
  ChampionPlayer(Champion& champion, std::span<const std::string_view> names)
      : champion_{&champion}, policy_{&champion.policy()} {
    std::ranges::transform(names, opponents_.begin(), opponent_named);
  }

  Move move(const MatchView& view) override { return policy_->move(view, opponents_); }

  Sequence name_word(const MatchView& view) override {
    const std::optional<Sequence> word = policy_->name_word(view, opponents_);
    return word ? *word : Player::name_word(view);
  }

  void on_verdict(MatchView& view, const Verdict& verdict, Delivery delivery) override {
    const GameTables& tables = *champion_->tables_.result();
    if (delivery == Delivery::first) {
      policy_->end_round();
      if (champion_->should_observe(verdict.round, view.seat(), opponents_)) {
        observe_opponents(champion_->memory_, tables, view, opponents_, verdict);
      }
      if (!tables.is_open()) remember_rulings(champion_->memory_, tables, view, verdict);
    }
    if (!tables.is_open()) apply_rulings(view, verdict);
  }

 private:
  Champion* champion_;
  Policy* policy_;
  std::array<OpponentId, max_players> opponents_{};
};

void Champion::enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) {
  if (variant_policy_) memory_ = std::exchange(variant_policy_, nullptr)->memory();
  policy_.reset();
  tables_.start([rules, dictionary] { return std::make_shared<GameTables>(rules, dictionary); });
}

std::unique_ptr<BackgroundTask> Champion::next_task() {
  if (auto task = tables_.take_task()) return task;
  if (!tables_.is_started()) return nullptr;
  return plays_plain_ghost() ? policy().next_task() : variant_policy()->next_task();
}

std::unique_ptr<Player> Champion::join(const MatchSetup& setup, MatchView& view) {
  if (!plays_plain_ghost()) return std::make_unique<VariantPlayer>(variant_policy(), setup, view);
  static_assert(sizeof(ChampionPlayer) < 300, "a live match may take 1 KiB in all");
  return std::make_unique<ChampionPlayer>(*this, setup.names);
}

Strategy::Snapshot Champion::memory() const {
  const auto copy = std::make_shared<Memory>(variant_policy_ ? variant_policy_->memory() : memory_);
  return [copy] { return copy->text(); };
}

Policy& Champion::policy() {
  if (!policy_) {
    const auto& tables = tables_.result();
    policy_ = tables->is_open() ? make_open_policy(tables, memory_)
                                : make_private_policy(tables, memory_);
  }
  return *policy_;
}

const std::shared_ptr<VariantPolicy>& Champion::variant_policy() {
  if (!variant_policy_) {
    variant_policy_ = std::make_shared<VariantPolicy>(tables_.result(), std::exchange(memory_, {}));
  }
  return variant_policy_;
}

/// Learning from a round costs more than playing it, so well-known opponents are only sampled.
bool Champion::should_observe(const Round& round, Seat ours, Opponents opponents) {
  constexpr double share_observed = 1.0 / 16;
  const auto is_settled = [&](Seat seat) {
    const Profile* profile = memory_.find_profile(opponents[index(seat)], Disclosure::open);
    return seat == ours || (profile != nullptr && profile->is_settled());
  };
  return !tables_.result()->is_open() || sampling_.chance(share_observed) ||
         !std::ranges::all_of(round.seats, is_settled);
}

}  // namespace ghost::champion
