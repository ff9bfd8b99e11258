#include "engine/strategy/champion/tables/spelling_model.hpp"

#include <numeric>

namespace ghost::champion {
namespace {

constexpr std::size_t longest_context = 3;

}  // namespace

SpellingModel::SpellingModel(const Trie& words) : chances_(1), min_length_{words.min_length()} {
  chances_.front().fill(1.0F / (alphabet_size + 1));
  // Each length of context starts from the chances for one letter less, which fill its gaps.
  for (std::size_t letters = 1; letters <= longest_context; ++letters) {
    std::vector<Chances> counts(context_count(letters));
    words.for_each_sequence([&](std::string_view sequence, NodeId node) {
      Chances& following = counts[context_of(sequence, letters)];
      for (const char letter : words.letters(node)) ++following[letter - 'a'];
      if (words.is_word(node)) ++following[end_of_word];
    });
    constexpr float weight_of_shorter = 5;
    for (std::size_t context = 0; context < counts.size(); ++context) {
      Chances& following = counts[context];
      const Chances& shorter = chances_[context % chances_.size()];
      const float total = std::accumulate(following.begin(), following.end(), weight_of_shorter);
      for (std::size_t next = 0; next < following.size(); ++next) {
        following[next] = (following[next] + weight_of_shorter * shorter[next]) / total;
      }
    }
    chances_ = std::move(counts);
  }
}

const SpellingModel::Chances& SpellingModel::after(std::string_view sequence) const {
  return chances_[context_of(sequence, longest_context)];
}

char SpellingModel::draw_letter(std::string_view sequence, LetterSet letters,
                                Random& random) const {
  const Chances& chances = after(sequence);
  float total = 0;
  for (const char letter : letters) total += chances[letter - 'a'];
  double rest = total * random.fraction();
  for (const char letter : letters) {
    rest -= chances[letter - 'a'];
    if (rest < 0) return letter;
  }
  return letters.front();
}

SpellingModel::InventedWord SpellingModel::invent_word(const Sequence& start,
                                                       Random& random) const {
  InventedWord invention{start};
  auto& [word, likelihood] = invention;
  while (word.size() < max_word_length) {
    const Chances& chances = after(word.view());
    if (word.size() > start.size() && word.size() >= min_length_ &&
        random.chance(chances[end_of_word])) {
      likelihood *= chances[end_of_word];
      break;
    }
    const char letter = draw_letter(word.view(), all_letters, random);
    likelihood *= chances[letter - 'a'];
    word.push_back(letter);
  }
  return invention;
}

}  // namespace ghost::champion
