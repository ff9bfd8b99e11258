#include "engine/cipher/lexicon.hpp"

#include "engine/cipher/key.hpp"

namespace ghost::cipher {
namespace {

std::vector<Lexicon::Entry> free_of_cost(const WordList& words) {
  std::vector<Lexicon::Entry> entries(words.size());
  for (std::size_t index = 0; index < words.size(); ++index) entries[index].word = words[index];
  return entries;
}

}  // namespace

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

bool Lexicon::contains(std::string_view word) const {
  const Shape shape{word};
  const Range range = find(shape.pattern);
  for (WordId candidate = range.begin; candidate < range.end; ++candidate) {
    std::size_t slot = 0;
    while (slot < shape.letters.size() && letter(candidate, slot) == shape.letters[slot]) ++slot;
    if (slot == shape.letters.size()) return true;
  }
  return false;
}

}  // namespace ghost::cipher
