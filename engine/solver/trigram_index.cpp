#include "engine/solver/trigram_index.hpp"

#include <numeric>

namespace ghost {

/// Calls `visit(the number of its list)`.
void TrigramIndex::for_each_trigram(std::string_view letters, const auto& visit) const {
  if (letters.size() < length) return;
  const std::size_t mask = (std::size_t{1} << length * bits_per_letter_) - 1;
  std::size_t list = letter_index(letters[0]) << bits_per_letter_ | letter_index(letters[1]);
  for (const char letter : letters.substr(2)) {
    list = (list << bits_per_letter_ | letter_index(letter)) & mask;
    visit(list);
  }
}

TrigramIndex::TrigramIndex(const PackedWords& words, int letter_count)
    : bits_per_letter_(std::bit_width<std::size_t>(letter_count - 1)),
      starts_((std::size_t{1} << length * bits_per_letter_) + 2) {
  // A counting sort. While list n is filled, `starts_[n + 1]` moves from its start to its end.
  for (WordId id = 0; id < words.size(); ++id) {
    for_each_trigram(words[id].view(), [&](std::size_t list) { ++starts_[list + 2]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  lists_.resize(starts_.back());
  for (WordId id = 0; id < words.size(); ++id) {
    for_each_trigram(words[id].view(), [&](std::size_t list) { lists_[starts_[list + 1]++] = id; });
  }
}

TrigramIndex::List TrigramIndex::shortest_list(const Sequence& sequence) const {
  List shortest = lists_;
  for_each_trigram(sequence.view(), [&](std::size_t list) {
    const std::size_t size = starts_[list + 1] - starts_[list];
    if (size < shortest.size()) shortest = std::span{lists_}.subspan(starts_[list], size);
  });
  return shortest;
}

}  // namespace ghost
