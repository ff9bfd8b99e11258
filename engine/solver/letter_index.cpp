#include "engine/solver/letter_index.hpp"

namespace ghost {

/// Calls `visit(its number)` for each set that a word with these letters is in.
void LetterIndex::for_each_set(std::string_view letters, const auto& visit) {
  std::array<std::uint8_t, max_alphabet_size> seen{};
  for (const char letter : letters) {
    const int earlier = std::min<int>(seen[letter_index(letter)]++, most_repeats - 1);
    visit(letter_index(letter) * most_repeats + earlier);
  }
}

LetterIndex::LetterIndex(const PackedWords& words, int letter_count)
    : chunks_{words.size() / words_per_chunk + 1}, sets_(chunks_ * letter_count * most_repeats) {
  for (WordId id = 0; id < words.size(); ++id) {
    const std::uint64_t bit = std::uint64_t{1} << id % 64;
    for_each_set(words[id].view(), [&](int set) {
      sets_[set * chunks_ + id / words_per_chunk][id % words_per_chunk / 64] |= bit;
    });
  }
}

std::vector<const LetterIndex::Chunk*> LetterIndex::sets_of(const Sequence& sequence) const {
  std::vector<const Chunk*> sets;
  for_each_set(sequence.view(), [&](int set) { sets.push_back(&sets_[set * chunks_]); });
  return sets;
}

LetterIndex::Chunk LetterIndex::common_to(const std::vector<const Chunk*>& sets,
                                          std::size_t chunk) {
  Chunk common;
  common.fill(~std::uint64_t{0});
  for (const Chunk* set : sets) {
    std::ranges::transform(common, set[chunk], common.begin(), std::bit_and{});
  }
  return common;
}

}  // namespace ghost
