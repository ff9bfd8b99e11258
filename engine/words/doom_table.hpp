// Who is doomed at each of a game's numbered positions, for one number of players.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/words/solving_rules.hpp"

namespace ghost {

class DoomTable {
 public:
  /// Once nobody can get a second turn, more players change nothing.
  static int players_that_matter(int players, int longest_word) {
    return std::min(players, longest_word + 1);
  }
  /// One bit for each player, so that up to eight players take one byte a position.
  static std::size_t stride(int players) { return (players + std::size_t{7}) / 8; }

  DoomTable(std::size_t positions, int players)
      : bytes_(positions * stride(players) + sizeof(Turns)),
        stride_{stride(players)},
        everyone_{Turns::first(players)} {}

  Turns doomed(std::size_t position) const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bits = 0;
    std::memcpy(&bits, &bytes_[position * stride_], sizeof bits);
    return Turns{bits} & everyone_;
  }

  /// For `count` positions in a row. Up to eight are read at once, as the processor would
  /// mispredict the length of a loop.
  DoomedAfter doomed_in(std::size_t first, int count) const {
    if (stride_ > 1 || count > 8)
      return DoomedAfter::of(count, [&](int choice) { return doomed(first + choice); });
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &bytes_[first], sizeof bytes);
    const std::uint64_t others = ~std::uint64_t{0} << 4 * count << 4 * count;
    std::uint64_t every = bytes | others;
    std::uint64_t some = bytes & ~others;
    every &= every >> 32;
    every &= every >> 16;
    some |= some >> 32;
    some |= some >> 16;
    return {Turns{every & every >> 8} & everyone_, Turns{some | some >> 8} & everyone_};
  }

  void set(std::size_t position, Turns doomed) {
    const std::uint64_t bits = doomed.bits();
    if (stride_ == 1) {
      bytes_[position] = static_cast<std::uint8_t>(bits);
    } else {
      std::memcpy(&bytes_[position * stride_], &bits, stride_);
    }
  }

 private:
  std::vector<std::uint8_t> bytes_;
  std::size_t stride_;
  Turns everyone_;
};

}  // namespace ghost
