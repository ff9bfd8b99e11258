#include "engine/strategy/casual/bluff_letters.hpp"

#include <numeric>

namespace ghost {
namespace {

using CountByLetter = std::array<std::int64_t, max_alphabet_size>;

/// How often each two different letters stand side by side, in either order.
std::vector<CountByLetter> count_neighbours(const Trie& words) {
  std::vector<CountByLetter> neighbours(max_alphabet_size);
  words.for_each_sequence([&](std::string_view sequence, NodeId node) {
    if (sequence.empty()) return;
    for (const char next : words.letters(node) - LetterSet::only(sequence.back())) {
      ++neighbours[letter_index(sequence.back())][letter_index(next)];
      ++neighbours[letter_index(next)][letter_index(sequence.back())];
    }
  });
  return neighbours;
}

char most_counted(LetterSet letters, const CountByLetter& counts) {
  return std::ranges::max(letters, {}, [&](char letter) { return counts[letter_index(letter)]; });
}

}  // namespace

BluffLetters BluffLetters::of(const Trie& words) {
  if (words.alphabet().is_a_to_z()) return {letters_in("aeiou"), letters_in("cdlmnrst")};
  const std::vector<CountByLetter> neighbours = count_neighbours(words);
  CountByLetter uses{};
  std::ranges::transform(neighbours, uses.begin(),
                         [](const auto& row) { return std::reduce(row.begin(), row.end()); });

  // Sukhotin's algorithm: a vowel stands beside consonants more often than beside vowels.
  const std::int64_t least_excess =
      std::reduce(uses.begin(), uses.end()) / words.alphabet().size() / 3;
  BluffLetters found;
  LetterSet rest = words.alphabet().letters();
  for (CountByLetter excess = uses; !rest.empty();) {
    const char vowel = most_counted(rest, excess);
    // A small excess comes from a pair of consonants such as "ch".
    if (excess[letter_index(vowel)] <= least_excess && !found.vowels.empty()) break;
    found.vowels.insert(vowel);
    rest.erase(vowel);
    for (const char letter : rest) {
      excess[letter_index(letter)] -= 2 * neighbours[letter_index(vowel)][letter_index(letter)];
    }
  }

  constexpr int common_consonants = 8;
  while (found.consonants.size() < common_consonants && found.consonants != rest) {
    found.consonants.insert(most_counted(rest - found.consonants, uses));
  }
  if (rest.empty()) found.consonants = found.vowels;
  return found;
}

}  // namespace ghost
