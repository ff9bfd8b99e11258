// How common an English word is, by its level in SCOWL (Debian's package `scowl`).
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ghost {

inline constexpr const char* default_scowl_folder = "/usr/share/dict/scowl";

/// Calls `visit(word, level)` for SCOWL's entries in lower case, the most common first, until it
/// returns false. It opens only the lists that it reaches. Throws InputError as `from_scowl` does.
void read_scowl(int rarest_level, const std::function<bool(std::string_view, int)>& visit,
                const std::string& folder = default_scowl_folder);

/// A word's level is the size of the smallest SCOWL list that has it: 10 for the 4,000 most common
/// words, then 20, 35, 40, 50, 55, 60 and 70. Names count in lower case.
class Commonness {
 public:
  /// The level of every other word.
  static constexpr int unlisted = 80;

  /// Knows no word.
  Commonness() = default;

  /// Knows no word if the folder is missing or has no SCOWL list; the caller should then say so.
  /// Throws InputError if a list is there but cannot be read.
  static Commonness from_scowl(const std::string& folder = default_scowl_folder);

  bool empty() const { return slots_.empty(); }
  int level(std::string_view word) const;

 private:
  /// Where the word with this fingerprint is, or would go.
  std::size_t slot_of(std::uint64_t fingerprint) const;

  // An open hash table. A slot is a word's fingerprint with its level in the lowest byte, or 0.
  std::vector<std::uint64_t> slots_;
};

}  // namespace ghost
