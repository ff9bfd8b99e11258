#include "engine/cipher/pairings.hpp"

namespace ghost::cipher {
namespace {

class Packing {
 public:
  Packing(const PairingTable& table, const Placement& placement) {
    LetterSet claimed;
    for (const int word : placement.open) {
      const LetterSet free = table.cipher_letters(word) - placement.used_cipher;
      if (free.empty() || !(free & claimed).empty()) continue;
      claimed = claimed | free;
      // The groups with the most free letters are the hardest to place, so they go first.
      const int group = alphabet_size - free.size();
      groups_.insert(group);
      ++words_in_[group];
      candidates_of_[group] = candidates_of_[group] | placement.pairings[word];
      candidates_ = candidates_ | placement.pairings[word];
    }
    for (const int candidate : candidates_) {
      clashes_[candidate] =
          table.candidates_with(table.plain_letters(candidate) - placement.used_plain);
    }
  }

  bool is_possible() const { return place(groups_, candidates_); }

 private:
  using Groups = SmallSet<int, std::uint32_t>;

  bool place(Groups groups, WordSet available) const {
    return groups.empty() || place_first(groups, words_in_[groups.front()], available);
  }

  bool place_first(Groups groups, int words, WordSet available) const {
    const int group = groups.front();
    if (words == 0) {
      groups.erase(group);
      return place(groups, available);
    }
    while ((available & candidates_of_[group]).size() >= words) {
      const int candidate = (available & candidates_of_[group]).front();
      available.erase(candidate);
      if (place_first(groups, words - 1, available - clashes_[candidate])) return true;
    }
    return false;
  }

  // Words are grouped by how many free letters they have, and a group pools its candidates.
  Groups groups_;
  std::array<int, alphabet_size> words_in_{};
  std::array<WordSet, alphabet_size> candidates_of_{};
  WordSet candidates_;
  ByWord<WordSet> clashes_{};
};

}  // namespace

bool has_room(const PairingTable& table, const Placement& placement) {
  return Packing{table, placement}.is_possible();
}

}  // namespace ghost::cipher
