// Decides whether a ciphertext has one reading, and finds its likeliest ones.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "engine/cipher/search.hpp"

namespace ghost::cipher {

inline constexpr std::size_t max_ciphertext_length = 10'000;

/// Whether `text` is one or more words of 1 to 64 letters a-z, with single spaces between them
/// and at most `max_ciphertext_length` characters in all.
bool is_ciphertext(std::string_view text);

/// Exact: finds the one reading, or two of many, or that there is none. `should_stop` is asked
/// after a fixed amount of work, of up to about 100 µs. The verdict is unknown if it says yes,
/// or if the search would hold more than 32 MiB of candidates.
Answer decide(const Lexicon& lexicon, std::string_view ciphertext, KeyKind kind,
              const std::function<bool()>& should_stop);

struct Reading {
  /// Blank for the letters that the reading leaves open.
  Key key;
  Cost cost = 0;
};

struct Ranking {
  Verdict verdict = Verdict::unknown;
  std::vector<Reading> readings;  // the cheapest first
  /// Whether the search ran to its end, so that no reading left out is cheaper than these.
  bool is_complete = false;
};

/// The `count` cheapest readings, or the cheapest that were found before `should_stop` said yes.
Ranking rank(const Lexicon& lexicon, const Puzzle& puzzle, std::size_t count,
             const std::function<bool()>& should_stop);

}  // namespace ghost::cipher
