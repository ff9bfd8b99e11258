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

  void set(std::size_t position, Turns doomed) {
    std::uint64_t bits = doomed.bits();
    for (std::size_t byte = 0; byte < stride_; ++byte, bits >>= 8) {
      bytes_[position * stride_ + byte] = static_cast<std::uint8_t>(bits);
    }
  }

 private:
  std::vector<std::uint8_t> bytes_;
  std::size_t stride_;
  Turns everyone_;
};

}  // namespace ghost
