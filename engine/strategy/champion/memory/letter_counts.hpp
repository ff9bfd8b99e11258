// A small count for each letter of any alphabet, in 16 bytes.
#pragma once

#include "engine/words/letters.hpp"

namespace ghost::champion {

class LetterCounts {
 public:
  static constexpr int max_total = 63;

  /// Those whose count is not 0.
  LetterSet letters() const { return letters_; }
  int total() const { return 63 - std::countl_zero(sums_.bits()); }

  int operator[](char letter) const {
    if (!letters_.contains(letter)) return 0;
    const auto before = std::next(sums_.begin(), letters_.rank(letter));
    return *std::next(before) - *before;
  }

  /// The total must stay within `max_total`.
  void add(char letter, int count = 1) {
    assert(total() + count <= max_total);
    if (count == 0) return;
    const int before = sums_.nth(letters_.rank(letter));
    const Sums earlier = sums_ & Sums::first(before + 1);
    sums_ = earlier | Sums{(sums_ - earlier).bits() << count};
    if (!letters_.contains(letter)) sums_.insert(before + count);
    letters_.insert(letter);
  }

  /// Rounds each count down.
  LetterCounts divided_by(int divisor) const {
    LetterCounts divided;
    for (const char letter : letters_) divided.add(letter, (*this)[letter] / divisor);
    return divided;
  }

 private:
  using Sums = SmallSet<int, std::uint64_t>;

  LetterSet letters_;
  Sums sums_ = Sums::only(0);  // the running totals of the counts, in the order of `letters_`
};

}  // namespace ghost::champion
