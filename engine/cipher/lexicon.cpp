#include "engine/cipher/lexicon.hpp"

#include <bit>
#include <cmath>

#include "engine/cipher/key.hpp"

namespace ghost::cipher {
namespace {

std::vector<Lexicon::Entry> free_of_cost(const WordList& words) {
  std::vector<Lexicon::Entry> entries(words.size());
  for (std::size_t index = 0; index < words.size(); ++index) entries[index].word = words[index];
  return entries;
}

}  // namespace

Cost cost_of_share(double share) {
  return static_cast<Cost>(std::lround(-std::log(share) * nat));
}

Shape::Shape(std::string_view word) : pattern{word} {
  Key renamed;
  for (char& c : pattern) {
    if (!is_letter(c)) continue;
    if (renamed[c] == 0) {
      renamed[c] = static_cast<char>('a' + letters.size());
      letters += c;
    }
    c = renamed[c];
  }
}

Lexicon::Lexicon(const WordList& words) : Lexicon{free_of_cost(words)} {}

Lexicon::Lexicon(std::vector<Entry> entries)
    : costs_(entries.size()), blocks_{entries.size() / block_size + 1} {
  if (!std::ranges::is_sorted(entries, {}, &Entry::cost)) {
    std::ranges::stable_sort(entries, {}, &Entry::cost);
  }

  // A counting sort by pattern, in which `end` is first a count and then the next free number.
  std::vector<Range*> range_of;
  std::vector<Range*> in_order;
  std::size_t slots = 0;
  for (const Entry& entry : entries) {
    Shape shape{entry.word};
    slots = std::max(slots, shape.letters.size());
    range_of.push_back(&ranges_[std::move(shape.pattern)]);
    if (range_of.back()->end++ == 0) in_order.push_back(range_of.back());
  }
  for (WordId next = 0; Range * range : in_order) {
    range->begin = next;
    next += range->end;
    range->end = range->begin;
  }

  letters_.resize(slots * entries.size());
  having_.resize(slots * alphabet_size * blocks_);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const WordId word = range_of[index]->end++;
    costs_[word] = highest_cost_ = entries[index].cost;
    for (std::size_t slot = 0; const char letter : Shape{entries[index].word}.letters) {
      letters_[slot * entries.size() + word] = letter;
      having_[column(slot++, letter) + word / block_size] |= std::uint64_t{1} << word % block_size;
    }
  }
}

Lexicon::Range Lexicon::find(const std::string& pattern) const {
  const auto found = ranges_.find(pattern);
  return found == ranges_.end() ? Range{} : found->second;
}

std::optional<Lexicon::WordId> Lexicon::lookup(std::string_view word) const {
  const Shape shape{word};
  const auto [begin, end] = find(shape.pattern);
  for (WordId block = begin / block_size; block * block_size < end; ++block) {
    std::uint64_t bits = ~std::uint64_t{0};
    for (std::size_t slot = 0; slot < shape.letters.size() && bits != 0; ++slot) {
      bits &= having(slot, shape.letters[slot])[block];
    }
    // The first and last blocks also hold words of other patterns.
    for (; bits != 0; bits &= bits - 1) {
      const WordId found = block * block_size + std::countr_zero(bits);
      if (found >= begin && found < end) return found;
    }
  }
  return std::nullopt;
}

}  // namespace ghost::cipher
