// An exploration bonus: lowers the estimated loss of rarely tried letters, so that they get tried.
#pragma once

namespace ghost::champion {

/// Multiplies the odds of a chance.
constexpr float scale_odds(float chance, float factor) {
  return chance * factor / (chance * factor + 1 - chance);
}

/// A try costs one round, but what it reveals helps in every later visit. So each letter gets
/// `tries` in proportion to the square root of the sequence's `visits`.
constexpr float loss_with_exploration_bonus(float loss, int tries, int visits) {
  constexpr float exploration = 0.1F;
  const auto familiarity = static_cast<float>(1 + tries);
  return scale_odds(
      loss, 1 / (1 + exploration * static_cast<float>(visits) / (familiarity * familiarity)));
}

}  // namespace ghost::champion
