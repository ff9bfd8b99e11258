#include "engine/cipher/pairings.hpp"

#include "engine/cipher/candidates.hpp"

namespace ghost::cipher {
namespace {

/// For each cipher letter and plain letter, the pairings that constrain it.
class LetterConstraints {
 public:
  void add(char from, char to, int word, int candidate) {
    on_both_[from][to].insert(word, candidate);
    on_cipher_[from].insert(word, candidate);
    on_plain_[to].insert(word, candidate);
  }

  /// Drops the pairings that give either letter another partner.
  void keep_agreeing(Pairings& pairings, char cipher, char plain) const {
    Pairings disagreeing = on_cipher_[cipher];
    disagreeing |= on_plain_[plain];
    disagreeing -= on_both_[cipher][plain];
    pairings -= disagreeing;
  }

 private:
  ByLetter<ByLetter<Pairings>> on_both_;
  ByLetter<Pairings> on_cipher_;
  ByLetter<Pairings> on_plain_;
};

}  // namespace

PairingTable::PairingTable(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind) {
  find_possible(lexicon, words, kind);

  const auto for_each_letter = [&](const auto& action) {
    for (int word = 0; word < std::ssize(words); ++word) {
      for (const int candidate : possible_[word]) {
        for (std::size_t slot = 0; const char cipher : words[word].letters) {
          action(cipher, lexicon.letter(candidate, slot++), word, candidate);
        }
      }
    }
  };
  LetterConstraints constraints;
  for_each_letter([&](char cipher, char plain, int word, int candidate) {
    constraints.add(cipher, plain, word, candidate);
    if (kind == KeyKind::pairs) constraints.add(plain, cipher, word, candidate);
    plain_letters_[candidate].insert(plain);
    having_[plain].insert(candidate);
    compatible_[word][candidate] = possible_;
  });
  for_each_letter([&](char cipher, char plain, int word, int candidate) {
    constraints.keep_agreeing(compatible_[word][candidate], cipher, plain);
  });
}

void PairingTable::find_possible(const Lexicon& lexicon, std::span<const Shape> words,
                                 KeyKind kind) {
  std::vector<Chunk> chunks;  // at most one, as the lexicon is a single block
  for (int word = 0; word < std::ssize(words); ++word) {
    for (const char cipher : words[word].letters) cipher_letters_[word].insert(cipher);
    chunks.clear();
    append_fitting(lexicon, words[word], kind, chunks);
    if (!chunks.empty()) possible_.set(word, WordSet{static_cast<std::uint32_t>(chunks[0].bits)});
  }
}

}  // namespace ghost::cipher
