#include "engine/strategy/champion/champion.hpp"

#include "engine/strategy/champion/learning/watching.hpp"
#include "engine/strategy/champion/private/rulings.hpp"

namespace ghost::champion {

class Champion::Seated final : public Player {
 public:
  Seated(Champion& champion, std::span<const std::string_view> names)
      : champion_{&champion}, mind_{&champion.mind()} {
    std::ranges::transform(names, opponents_.begin(), opponent_named);
  }

  Move move(const MatchView& view) override { return mind_->move(view, opponents_); }

  Sequence name_word(const MatchView& view) override {
    const std::optional<Sequence> word = mind_->name_word(view, opponents_);
    return word ? *word : Player::name_word(view);
  }

  void hear(MatchView& view, const Verdict& verdict, Telling telling) override {
    const Groundwork& groundwork = *champion_->groundwork_.result();
    if (telling == Telling::first) {
      mind_->end_round();
      if (champion_->should_watch(verdict.round, view.seat(), opponents_)) {
        watch_opponents(champion_->memory_, groundwork, view, opponents_, verdict);
      }
      if (!groundwork.is_open()) remember_rulings(champion_->memory_, groundwork, view, verdict);
    }
    if (!groundwork.is_open()) apply_rulings(view, verdict);
  }

 private:
  Champion* champion_;
  Mind* mind_;
  std::array<OpponentId, max_players> opponents_{};
};

void Champion::enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) {
  mind_.reset();
  groundwork_.start(
      [rules, dictionary] { return std::make_shared<Groundwork>(rules, dictionary); });
}

std::unique_ptr<Study> Champion::next_study() {
  if (auto study = groundwork_.take_study()) return study;
  return groundwork_.is_started() ? mind().next_study() : nullptr;
}

std::unique_ptr<Player> Champion::join(const MatchSetup& setup, MatchView& /*view*/) {
  static_assert(sizeof(Seated) < 300, "a live match may take 1 KiB in all");
  return std::make_unique<Seated>(*this, setup.names);
}

Strategy::Snapshot Champion::memory() const {
  return [copy = std::make_shared<Memory>(memory_)] { return copy->text(); };
}

Mind& Champion::mind() {
  if (!mind_) {
    const auto& groundwork = groundwork_.result();
    mind_ = groundwork->is_open() ? make_open_mind(groundwork, memory_)
                                  : make_private_mind(groundwork, memory_);
  }
  return *mind_;
}

/// Watching costs more than moving, and opponents who are well known teach little that is new.
bool Champion::should_watch(const Round& round, Seat ours, Opponents opponents) {
  constexpr double share_watched = 1.0 / 16;
  const auto is_settled = [&](Seat seat) {
    const Profile* profile = memory_.find_profile(opponents[index(seat)], Disclosure::open);
    return seat == ours || (profile != nullptr && profile->is_settled());
  };
  return !groundwork_.result()->is_open() || sampling_.chance(share_watched) ||
         !std::ranges::all_of(round.seats, is_settled);
}

}  // namespace ghost::champion
