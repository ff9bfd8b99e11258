// A number for each player at the table, counted from the champion on.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

namespace ghost::champion {

/// A player's offset is how many turns after us it moves. Offset 7 stands for all later players
/// too.
inline constexpr int offset_count = 8;
inline constexpr int our_offset = 0;

constexpr int offset_of(int turns_behind_us) {
  return std::min(turns_behind_us, offset_count - 1);
}

class PerPlayer {
 public:
  constexpr PerPlayer() = default;
  /// The same number for every player.
  constexpr PerPlayer(float value) { values_.fill(value); }  // NOLINT(google-explicit-constructor)

  static constexpr PerPlayer only(int offset) {
    PerPlayer offsets;
    for (int other = 0; other < offset_count; ++other) offsets[other] = other == offset ? 1 : 0;
    return offsets;
  }

  /// A chance that is shared by the first `offsets`.
  static constexpr PerPlayer evenly(int offsets) {
    PerPlayer shares;
    std::fill_n(shares.values_.begin(), offsets, 1 / static_cast<float>(offsets));
    return shares;
  }

  constexpr float operator[](int offset) const { return values_[offset]; }
  constexpr float& operator[](int offset) { return values_[offset]; }

  constexpr float sum() const { return std::accumulate(values_.begin(), values_.end(), 0.0F); }

  friend constexpr PerPlayer operator+(PerPlayer a, const PerPlayer& b) {
    return a.apply(std::plus{}, b);
  }
  friend constexpr PerPlayer operator-(PerPlayer a, const PerPlayer& b) {
    return a.apply(std::minus{}, b);
  }
  friend constexpr PerPlayer operator*(PerPlayer a, const PerPlayer& b) {
    return a.apply(std::multiplies{}, b);
  }

 private:
  constexpr PerPlayer& apply(auto operation, const PerPlayer& other) {
    std::ranges::transform(values_, other.values_, values_.begin(), operation);
    return *this;
  }

  std::array<float, offset_count> values_{};
};

/// The expected value of what is `then` with the given chance, and `otherwise` if not.
template <class Value>
constexpr Value mixture(float chance, const Value& then, const Value& otherwise) {
  return chance * then + (1 - chance) * otherwise;
}

}  // namespace ghost::champion
