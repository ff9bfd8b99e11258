#include "engine/strategy/champion/tables/analogies.hpp"

#include "engine/random.hpp"

namespace ghost::champion {
namespace {

constexpr std::size_t longest_ending = 4;
constexpr std::size_t shortest_stem = 3;

/// Up to five letters as the digits of a number, the first in the lowest place. No digit is 0.
using Packed = std::uint32_t;
constexpr Packed packing_base = max_alphabet_size + 1;

Packed prepend(char letter, Packed rest) {
  return rest * packing_base + letter_index(letter) + 1;
}

Packed pack(std::string_view letters) {
  return letters.empty() ? 0 : prepend(letters.front(), pack(letters.substr(1)));
}

Packed first_letter(Packed packed) {
  return packed % packing_base;
}

void unpack(Packed packed, std::string& text) {
  for (; packed != 0; packed /= packing_base) {
    text += letter_at(static_cast<int>(first_letter(packed)) - 1);
  }
}

/// An ending together with the last letter of its stem.
Packed tail_of(std::string_view stem, Packed ending) {
  return prepend(stem.back(), ending);
}

void collect_endings(const Trie& words, NodeId node, std::string& ending,
                     std::vector<Packed>& endings) {
  if (words.is_word(node)) endings.push_back(pack(ending));
  if (ending.size() == longest_ending) return;
  for (const char letter : words.letters(node)) {
    ending.push_back(letter);
    collect_endings(words, words.child(node, letter), ending, endings);
    ending.pop_back();
  }
}

struct EndingCounts {
  std::unordered_map<Packed, float> tails;         // how many words have each
  std::unordered_map<std::uint64_t, float> pairs;  // and how many of those another ending too
};

EndingCounts count_endings(const Trie& list) {
  constexpr double enough_stems = 200'000;
  constexpr std::size_t most_endings = 24;  // a stem with more is just a common prefix
  const double sample = enough_stems / static_cast<double>(list.node_count());
  EndingCounts counts;
  std::string ending;
  std::vector<Packed> endings;
  list.for_each_sequence([&](std::string_view stem, NodeId node) {
    if (stem.size() < shortest_stem || !Random{node}.chance(sample)) return;
    endings.clear();
    collect_endings(list, node, ending, endings);
    if (endings.size() > most_endings) return;
    for (const Packed from : endings) {
      ++counts.tails[tail_of(stem, from)];
      for (const Packed to : endings) {
        if (first_letter(from) == first_letter(to)) continue;
        ++counts.pairs[std::uint64_t{tail_of(stem, from)} << 32 | to];
      }
    }
  });
  return counts;
}

/// The best analogy holds for nearly all words, so its failure rate estimates the missing share.
float estimate_coverage(const EndingCounts& counts) {
  constexpr float enough_words = 150;
  float best_chance = 0;
  for (const auto& [pair, count] : counts.pairs) {
    const float words = counts.tails.at(static_cast<Packed>(pair >> 32));
    if (words >= enough_words) best_chance = std::max(best_chance, count / words);
  }
  return best_chance > 0 ? std::clamp(0.9F * best_chance, 0.05F, 0.9F) : 0.5F;
}

}  // namespace

Analogies::Analogies(const Trie& list) {
  constexpr float least_chance = 0.02F;
  constexpr std::size_t most_swaps = 16;
  const EndingCounts counts = count_endings(list);
  coverage_ = estimate_coverage(counts);
  for (const auto& [pair, count] : counts.pairs) {
    const auto tail = static_cast<Packed>(pair >> 32);
    // A pair that was seen once or twice may be an accident.
    const float chance = chance_if_missing((count - 1) / (counts.tails.at(tail) + 4));
    if (chance >= least_chance) swaps_[tail].push_back({static_cast<Packed>(pair), chance});
  }
  for (auto& [tail, swaps] : swaps_) {
    std::ranges::sort(swaps, std::greater{},
                      [](const Swap& swap) { return std::pair{swap.chance, swap.ending}; });
    swaps.resize(std::min(swaps.size(), most_swaps));
  }
}

float Analogies::chance_if_missing(float rate) const {
  const float exists = std::min(rate / coverage_, 0.98F);
  return exists * (1 - coverage_) / (1 - exists * coverage_);
}

void Analogies::for_each_guess(std::string_view word,
                               const std::function<void(std::string_view, float)>& visit) const {
  std::string guess;
  for (std::size_t cut = 0; cut <= longest_ending && cut + shortest_stem <= word.size(); ++cut) {
    const std::string_view stem = word.substr(0, word.size() - cut);
    const auto found = swaps_.find(tail_of(stem, pack(word.substr(stem.size()))));
    if (found == swaps_.end()) continue;
    for (const auto& [ending, chance] : found->second) {
      unpack(ending, guess.assign(stem));
      if (guess.size() <= max_word_length) visit(guess, chance);
    }
  }
}

}  // namespace ghost::champion
