#include "engine/words/spelling_model.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace ghost {
namespace {

/// Three letters, or two where the table would take more than 8 MiB.
LetterContexts contexts_for(const Alphabet& alphabet) {
  const auto size = static_cast<std::size_t>(alphabet.size());
  return {size, size <= 37 ? 3U : 2U};
}

/// Turns each context's counts into chances. Those for one letter less fill the gaps.
std::vector<float> smoothed(std::vector<float> counts, LetterContexts contexts) {
  const std::size_t outcomes = contexts.alphabet_size + 1;
  if (contexts.length == 0) return std::vector(outcomes, 1 / static_cast<float>(outcomes));
  std::vector<float> shorter(counts.size() / outcomes);
  for (std::size_t start = 0; start < counts.size(); start += shorter.size()) {
    std::ranges::transform(shorter, std::span{counts}.subspan(start), shorter.begin(), std::plus{});
  }
  shorter = smoothed(std::move(shorter), contexts.shorter());

  constexpr float weight_of_shorter = 5;
  for (std::size_t start = 0; start < counts.size(); start += outcomes) {
    const std::span row{&counts[start], outcomes};
    const std::span shorter_row{&shorter[start % shorter.size()], outcomes};
    const float total = std::accumulate(row.begin(), row.end(), weight_of_shorter);
    for (std::size_t next = 0; next < outcomes; ++next) {
      row[next] = (row[next] + weight_of_shorter * shorter_row[next]) / total;
    }
  }
  return counts;
}

}  // namespace

SpellingModel::SpellingModel(const Trie& words)
    : contexts_{contexts_for(words.alphabet())},
      letters_{words.alphabet().letters()},
      min_length_{words.min_length()} {
  const std::size_t outcomes = contexts_.alphabet_size + 1;
  std::vector<float> counts(contexts_.count() * outcomes);
  words.for_each_sequence([&](std::string_view sequence, NodeId node) {
    const std::span row{&counts[contexts_.of(sequence) * outcomes], outcomes};
    for (const char letter : words.letters(node)) ++row[letter_index(letter)];
    if (words.is_word(node)) ++row.back();
  });
  chances_ = smoothed(std::move(counts), contexts_);
}

char SpellingModel::draw_letter(std::string_view sequence, LetterSet letters,
                                Random& random) const {
  const std::span chances = after(sequence);
  float total = 0;
  for (const char letter : letters) total += chances[letter_index(letter)];
  double rest = total * random.fraction();
  for (const char letter : letters) {
    rest -= chances[letter_index(letter)];
    if (rest < 0) return letter;
  }
  return letters.front();
}

SpellingModel::InventedWord SpellingModel::invent_word(const Sequence& start,
                                                       Random& random) const {
  InventedWord invention{start};
  auto& [word, likelihood] = invention;
  while (word.size() < max_word_length) {
    const std::span chances = after(word.view());
    if (word.size() > start.size() && word.size() >= min_length_ && random.chance(chances.back())) {
      likelihood *= chances.back();
      break;
    }
    const char letter = draw_letter(word.view(), letters_, random);
    likelihood *= chances[letter_index(letter)];
    word.push_back(letter);
  }
  return invention;
}

}  // namespace ghost
