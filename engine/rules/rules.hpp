// The settings of a game.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/small_set.hpp"
#include "engine/variants/variant.hpp"
#include "engine/words/alphabet.hpp"

namespace ghost {

inline constexpr int min_players = 2;
inline constexpr int max_players = 64;
inline constexpr int max_lives = 100;
inline constexpr std::size_t max_house_words = 1000;

enum class Seat : std::uint8_t {};
using SeatSet = SmallSet<Seat, std::uint64_t>;

constexpr int index(Seat seat) {
  return static_cast<int>(seat);
}

/// Whether a finished word must be challenged, or ends the round by itself.
enum class Completion : std::uint8_t { called, automatic };

/// Whether the seats are given the referee's words (`--dictionary open` or `private`).
enum class Disclosure : std::uint8_t { open, withheld };

struct Rules {
  int players = 2;
  int lives = 5;
  int rounds = 0;  // at most; 0 plays until one seat is left
  int min_length = 4;
  int opening = 0;  // letters that each round starts with
  Completion completion = Completion::called;
  Disclosure disclosure = Disclosure::open;
  bool no_repeats = false;
  Variant variant = plain_ghost;
  Alphabet alphabet;  // also that of the game's words

  /// The most rounds that a match can last.
  int longest_match() const {
    const int until_one_is_left = players * lives - 1;
    return rounds > 0 && rounds < until_one_is_left ? rounds : until_one_is_left;
  }

  bool operator==(const Rules&) const = default;
};

/// A match's changes to the dictionary, in the engine's form. A word in both lists is banned.
struct HouseWords {
  std::vector<std::string> allowed;
  std::vector<std::string> banned;

  bool operator==(const HouseWords&) const = default;
};

}  // namespace ghost
