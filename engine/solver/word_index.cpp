#include "engine/solver/word_index.hpp"

#include <utility>

namespace ghost {

int WordIndex::pair_number(char first, char second) const {
  return letter_index(static_cast<char>(first + 1)) * letter_count_ + letter_index(second);
}

/// Calls `visit(its number)` for each set that a word with these letters is in.
void WordIndex::for_each_set(std::string_view letters, const auto& visit) const {
  visit(0);
  if (variant_.allows_gaps()) {
    std::array<std::uint8_t, max_alphabet_size> seen{};
    for (const char letter : letters) {
      const int earlier = std::min<int>(seen[letter_index(letter)]++, most_repeats - 1);
      visit(1 + earlier * letter_count_ + letter_index(letter));
    }
    return;
  }
  char previous = PackedWords::boundary;
  for (const char letter : letters) {
    visit(1 + letter_index(letter));
    visit(pair_sets_[pair_number(previous, letter)]);
    previous = letter;
  }
}

WordIndex::WordIndex(const Trie& trie, const Variant& variant)
    : variant_{variant},
      letter_count_{trie.alphabet().size()},
      pair_sets_(static_cast<std::size_t>(letter_count_ + 1) * letter_count_),
      words_{trie},
      blocks_{(trie.word_count() + 63) / 64} {
  for (const char first : trie.alphabet().letters()) {
    for (const char second : trie.alphabet().letters()) {
      // If the sequence may be reversed, the order of a pair must not matter.
      const int pair = variant.may_reverse
                           ? pair_number(std::min(first, second), std::max(first, second))
                           : pair_number(first, second);
      pair_sets_[pair_number(first, second)] =
          static_cast<std::uint8_t>(1 + letter_count_ + pair % pair_set_count);
    }
  }
  const int set_count =
      1 + (variant.allows_gaps() ? letter_count_ * most_repeats : letter_count_ + pair_set_count);
  sets_.resize(set_count * blocks_);
  std::vector<std::uint64_t> bits(set_count);
  for (std::size_t block = 0; block < blocks_; ++block) {
    const std::size_t end = std::min(trie.word_count(), (block + 1) * 64);
    for (auto id = static_cast<WordId>(block * 64); id < end; ++id) {
      const std::uint64_t bit = std::uint64_t{1} << id % 64;
      for_each_set(words_[id].view(), [&](int set) { bits[set] |= bit; });
    }
    for (int set = 0; set < set_count; ++set) {
      sets_[set * blocks_ + block] = std::exchange(bits[set], 0);
    }
  }
}

std::vector<const std::uint64_t*> WordIndex::sets_of(const Sequence& sequence) const {
  std::vector<const std::uint64_t*> sets;
  for_each_set(sequence.view(), [&](int set) { sets.push_back(sets_.data() + set * blocks_); });
  return sets;
}

}  // namespace ghost
