// A number for each player at the table, counted from the champion on.
#pragma once

#include <algorithm>
#include <array>
#include <functional>

namespace ghost::champion {

/// Lane 0 is ours and lane 1 the next player's. The last lane stands for all who are further off.
inline constexpr int lane_count = 8;
inline constexpr int our_lane = 0;

constexpr int lane_of(int turns_behind_us) {
  return std::min(turns_behind_us, lane_count - 1);
}

class Lanes {
 public:
  constexpr Lanes() = default;
  /// The same number in every lane.
  constexpr Lanes(float value) { values_.fill(value); }  // NOLINT(google-explicit-constructor)

  static constexpr Lanes only(int lane) {
    Lanes lanes;
    for (int other = 0; other < lane_count; ++other) lanes[other] = other == lane ? 1 : 0;
    return lanes;
  }

  constexpr float operator[](int lane) const { return values_[lane]; }
  constexpr float& operator[](int lane) { return values_[lane]; }

  constexpr float sum() const {
    float total = 0;
    for (const float value : values_) total += value;
    return total;
  }

  friend constexpr Lanes operator+(Lanes a, const Lanes& b) { return a.apply(std::plus{}, b); }
  friend constexpr Lanes operator-(Lanes a, const Lanes& b) { return a.apply(std::minus{}, b); }
  friend constexpr Lanes operator*(Lanes a, const Lanes& b) {
    return a.apply(std::multiplies{}, b);
  }

 private:
  constexpr Lanes& apply(auto operation, const Lanes& other) {
    for (int lane = 0; lane < lane_count; ++lane) {
      values_[lane] = operation(values_[lane], other[lane]);
    }
    return *this;
  }

  std::array<float, lane_count> values_{};
};

/// The expected value of what is `then` with the given chance, and `otherwise` if not.
template <class Value>
constexpr Value either(float chance, const Value& then, const Value& otherwise) {
  return chance * then + (1 - chance) * otherwise;
}

}  // namespace ghost::champion
