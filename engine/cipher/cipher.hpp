// The terms of a substitution cipher puzzle.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ghost::cipher {

/// The values of these two are stored, so they never change.
enum class KeyKind : std::uint8_t {
  pairs = 0,  // disjoint letter pairs swap, and the other letters stand for themselves
  any = 1,    // any permutation of the alphabet
};

enum class Verdict : std::uint8_t { unique = 0, ambiguous = 1, none = 2, unknown = 3 };

struct Answer {
  Verdict verdict = Verdict::unknown;
  /// One plaintext if unique and at least two if ambiguous; if unknown, what was found in time.
  std::vector<std::string> readings;
};

}  // namespace ghost::cipher
