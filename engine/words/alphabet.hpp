// The letters of a game, and their conversion between UTF-8 and the engine's own form.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/words/letters.hpp"

namespace ghost {

/// A letter is one Unicode character. Copies are cheap, and threads can share them.
class Alphabet {
 public:
  /// The letters a-z, into which nothing folds.
  Alphabet();
  /// From a `name()`: a language's code, or the letters in order, in NFC and lower case.
  /// Throws InputError.
  explicit Alphabet(std::string_view name);

  /// Of the languages that have an alphabet here, as in "es".
  static std::vector<std::string_view> codes();

  std::string_view name() const;
  /// Names the letters in a message, as in "a-z".
  std::string_view description() const;
  /// Whether its letters are a-z, so that the engine's form of a text is the text itself.
  bool is_a_to_z() const { return is_a_to_z_; }
  /// Whether other letters are read as their base letters, as é is read as e.
  bool folds() const;
  /// Whether I is the capital of ı, and İ that of i, as in Turkish.
  bool has_dotless_i() const;
  /// Whether its language writes nouns with a capital, so that capitals do not mark names.
  bool capitalises_nouns() const;

  int size() const { return size_; }
  LetterSet letters() const { return LetterSet::first(size_); }
  bool contains(char letter) const { return letter_index(letter) < size_; }
  /// Whether `letters`, in the engine's form, could be a sequence or a word.
  bool spells(std::string_view letters) const { return is_within(letters, size_); }

  /// Nothing unless `text` is at most 64 of this alphabet's letters, exactly as it writes them.
  std::optional<Sequence> encode(std::string_view text) const;
  /// The same, but throws InputError.
  Sequence encode_checked(std::string_view text) const;

  std::string_view decode(char letter) const;
  std::string decode(std::string_view letters) const;
  std::string decode(const Sequence& letters) const { return decode(letters.view()); }
  std::string decode(LetterSet letters) const;
  std::vector<std::string> decode(const std::vector<std::string>& words) const;
  /// Appends to `text`.
  void decode_to(std::string& text, std::string_view letters) const;

  /// Whether both have the same letters in the same order.
  bool operator==(const Alphabet& other) const;

 private:
  struct Tables;

  std::shared_ptr<const Tables> tables_;
  int size_;
  bool is_a_to_z_;
};

}  // namespace ghost
