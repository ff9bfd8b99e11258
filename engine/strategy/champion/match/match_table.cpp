#include "engine/strategy/champion/match/match_table.hpp"

namespace ghost::champion {

SeatModel SeatModel::of(OpponentId opponent, const Profile& profile) {
  if (profile.is_rational()) return {};
  if (profile.model.is_predictable) return {Kind::baseline, profile.model.style};
  return {Kind::habits, {}, opponent};
}

MatchTable::MatchTable(int player_count, const Models& in_order, SharedHouseWords house,
                       std::uint64_t house_key)
    : players{player_count},
      models{in_order},
      house_words{std::move(house)},
      key_{mix(house_key, player_count)} {
  if (in_order == Models{}) return;
  Models rotated = in_order;
  for (int turns = 1; turns < players; ++turns) {
    std::rotate(rotated.begin(), rotated.begin() + 1, rotated.begin() + players);
    models = std::min(models, rotated);
  }
  for (const auto [kind, style, opponent] : std::span{models}.first(players)) {
    key_ = mix(key_, static_cast<std::uint64_t>(opponent) << 16 |
                         static_cast<std::uint64_t>(style) << 8 | static_cast<std::uint64_t>(kind));
  }
}

ModelId MatchTable::id_of(const SeatModel& model) const {
  if (model == SeatModel{}) return 0;
  return static_cast<ModelId>(1 + std::ranges::find(models, model) - models.begin());
}

bool MatchTable::has_habits() const {
  return std::ranges::count(models, SeatModel::Kind::habits, &SeatModel::kind) > 0;
}

}  // namespace ghost::champion
