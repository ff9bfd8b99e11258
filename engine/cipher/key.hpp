// A substitution key, and what is known of one during a search.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/cipher/cipher.hpp"
#include "engine/cipher/letters.hpp"
#include "engine/random.hpp"

namespace ghost::cipher {

/// One value for each letter a-z.
template <class Value>
struct ByLetter {
  std::array<Value, alphabet_size> values{};

  constexpr Value& operator[](char letter) { return values[letter - 'a']; }
  constexpr const Value& operator[](char letter) const { return values[letter - 'a']; }
};

/// What each letter stands for, or `blank` where that is not known.
using Key = ByLetter<char>;
inline constexpr char blank = '_';

Key random_key(KeyKind kind, Random& random);

/// Keeps the case of letters, and all that is not a letter.
std::string substitute(const Key& key, std::string_view text);

/// The plain letters that each cipher letter may still stand for.
class PartialKey {
 public:
  explicit PartialKey(KeyKind kind = KeyKind::pairs);

  KeyKind kind() const { return kind_; }
  const ByLetter<LetterSet>& options() const { return options_; }
  /// The cipher letters that have one option left.
  LetterSet fixed() const { return fixed_; }
  Key known() const;

  /// Each of these returns false, and leaves the key unusable, if no key is left.
  bool restrict(char cipher, LetterSet allowed) {
    return (options_[cipher] - allowed).empty() || remove(cipher, options_[cipher] - allowed);
  }
  bool fix(char cipher, char plain) { return restrict(cipher, LetterSet::only(plain)); }
  /// Removes every option that is in no one-to-one matching of the letters (Régin's filter).
  /// This sees at once that n letters cannot share n - 1 options.
  bool keep_matchable();

  /// The cipher letters that lost an option since the last call.
  LetterSet take_changes();
  bool has_changes() const { return !changed_.empty(); }

 private:
  bool remove(char cipher, LetterSet removed);
  bool repair_matching();
  bool find_partner(char cipher, LetterSet& untried);

  ByLetter<LetterSet> options_;
  // The last matching, by plain letter. Most of it still holds at the next call.
  Key owner_;
  LetterSet unowned_;
  LetterSet fixed_;
  LetterSet changed_;
  KeyKind kind_;
};

}  // namespace ghost::cipher
