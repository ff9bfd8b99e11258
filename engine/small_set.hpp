// A set of a few consecutive values, held in one machine word.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace ghost {

/// Bit i of `Bits` stands for the element `lowest + i`. Iterates in ascending order.
template <class Element, class Bits, int lowest = 0>
class SmallSet {
 public:
  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Element;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Element;

    constexpr Iterator() = default;
    constexpr explicit Iterator(Bits rest) : rest_{rest} {}
    constexpr Element operator*() const { return SmallSet{rest_}.front(); }
    constexpr Iterator& operator++() {
      rest_ &= rest_ - 1;
      return *this;
    }
    constexpr Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    Bits rest_ = 0;
  };

  constexpr SmallSet() = default;
  constexpr explicit SmallSet(Bits bits) : bits_{bits} {}

  static constexpr SmallSet only(Element element) { return SmallSet{bit(element)}; }
  /// The `count` lowest elements.
  static constexpr SmallSet first(int count) {
    return SmallSet{count == width ? ~Bits{0} : (Bits{1} << count) - 1};
  }

  /// `start`, and every `stride`-th element after it. `stride` is positive.
  static constexpr SmallSet every(int stride, Element start) {
    Bits bits = bit(start);
    for (; stride < width; stride *= 2) bits |= bits << stride;
    return SmallSet{bits};
  }

  constexpr Bits bits() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr int size() const { return std::popcount(bits_); }
  constexpr bool contains(Element element) const { return (bits_ & bit(element)) != 0; }
  constexpr void insert(Element element) { bits_ |= bit(element); }
  constexpr void erase(Element element) { bits_ &= ~bit(element); }

  constexpr Element front() const { return static_cast<Element>(lowest + std::countr_zero(bits_)); }
  /// How many elements are smaller.
  constexpr int rank(Element element) const { return std::popcount(bits_ & (bit(element) - 1)); }
  constexpr Element nth(int rank) const { return *std::next(begin(), rank); }
  /// The next larger element, or after the largest the smallest.
  constexpr Element after(Element element) const {
    const SmallSet larger{bits_ & ~(bit(element) | (bit(element) - 1))};
    return larger.empty() ? front() : larger.front();
  }

  /// The elements for whose rank `keeps` is true. It does not branch on the answers.
  constexpr SmallSet where(const auto& keeps) const {
    Bits kept = 0;
    int rank = 0;
    for (Bits rest = bits_; rest != 0; rest &= rest - 1)
      kept |= rest & -rest & -Bits{keeps(rank++)};
    return SmallSet{kept};
  }

  /// The elements for which `keeps(element)` is true.
  constexpr SmallSet filter(const auto& keeps) const {
    SmallSet kept;
    for (const Element element : *this) kept.bits_ |= keeps(element) ? bit(element) : 0;
    return kept;
  }

  constexpr Iterator begin() const { return Iterator{bits_}; }
  constexpr Iterator end() const { return Iterator{}; }

  constexpr SmallSet operator&(SmallSet other) const { return SmallSet{bits_ & other.bits_}; }
  constexpr SmallSet operator|(SmallSet other) const { return SmallSet{bits_ | other.bits_}; }
  constexpr SmallSet operator-(SmallSet other) const { return SmallSet{bits_ & ~other.bits_}; }
  constexpr bool operator==(const SmallSet&) const = default;

 private:
  static constexpr int width = 8 * sizeof(Bits);

  static constexpr Bits bit(Element element) {
    // Counted in a byte, because a `char` above 127 may be negative.
    return Bits{1} << static_cast<std::uint8_t>(static_cast<int>(element) - lowest);
  }

  Bits bits_ = 0;
};

}  // namespace ghost
