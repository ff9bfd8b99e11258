#include "engine/solver/word_index.hpp"

namespace ghost {

/// Calls `visit(where it starts)` for each set that a word with these letters is in.
void WordIndex::for_each_set(std::string_view letters, const auto& visit) const {
  visit(0);
  std::array<std::uint8_t, max_alphabet_size> seen{};
  for (const char letter : letters) {
    const int repeats = std::min<int>(++seen[letter_index(letter)], most_repeats);
    visit((letter_index(letter) * most_repeats + repeats) * blocks_);
  }
}

WordIndex::WordIndex(const Trie& trie, const Variant& variant)
    : blocks_{(trie.word_count() + 63) / 64},
      sets_((trie.alphabet().size() * most_repeats + 1) * blocks_) {
  starts_.reserve(trie.word_count() + 1);
  trie.for_each_word([&](std::string_view word, NodeId /*node*/) {
    const std::size_t id = starts_.size() - 1;
    for_each_set(word,
                 [&](std::size_t set) { sets_[set + id / 64] |= std::uint64_t{1} << id % 64; });
    text_ += word;
    if (variant.ignores_order()) written_ += variant.written(Sequence{word}).view();
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
  });
}

std::vector<const std::uint64_t*> WordIndex::sets_of(const Sequence& letters) const {
  std::vector<const std::uint64_t*> sets;
  for_each_set(letters.view(), [&](std::size_t set) { sets.push_back(sets_.data() + set); });
  return sets;
}

}  // namespace ghost
