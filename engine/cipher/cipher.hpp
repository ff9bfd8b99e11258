// The basic types of a substitution cipher puzzle.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ghost::cipher {

/// The values of these two are stored, so they never change.
enum class KeyKind : std::uint8_t {
  pairs = 0,  // disjoint letter pairs swap, and the other letters stand for themselves
  any = 1,    // any permutation of the alphabet
};

enum class Verdict : std::uint8_t { unique = 0, ambiguous = 1, none = 2, unknown = 3 };

constexpr std::string_view to_string(Verdict verdict) {
  constexpr std::array names{"unique", "ambiguous", "none", "unknown"};
  return names[static_cast<std::size_t>(verdict)];
}

struct Answer {
  Verdict verdict = Verdict::unknown;
  /// One plaintext if unique and at least two if ambiguous; if unknown, what was found in time.
  std::vector<std::string> readings;
};

}  // namespace ghost::cipher
