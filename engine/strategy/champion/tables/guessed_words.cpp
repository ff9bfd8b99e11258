#include "engine/strategy/champion/tables/guessed_words.hpp"

#include "engine/words/spelling_model.hpp"

namespace ghost::champion {
namespace {

WordList with_guesses(const Trie& own, const Analogies& analogies) {
  constexpr float least_chance = 0.1F;
  // A list can be built to make every analogy hold, and its guesses must still fit in memory.
  std::size_t allowed = 24 * own.word_count();
  WordList::Builder list{8 * own.node_count(), own.alphabet()};
  own.for_each_word([&](std::string_view word, NodeId /*node*/) {
    list.add(word);
    analogies.for_each_guess(word, [&](std::string_view guess, float chance) {
      if (chance < least_chance || allowed == 0) return;
      if (const NodeId node = own.find(guess); node != no_node && own.is_word(node)) return;
      --allowed;
      list.add(guess);
    });
  });
  return std::move(list).finish();
}

}  // namespace

GuessedWords::GuessedWords(const Trie& own)
    : analogies_{own},
      trie_{with_guesses(own, analogies_), own.min_length()},
      chances_(trie_.node_count()) {
  guess_from_spelling(own);
  own.for_each_word([&](std::string_view word, NodeId /*node*/) {
    analogies_.for_each_guess(word, [&](std::string_view guess, float chance) {
      const NodeId node = trie_.find(guess);
      if (node == no_node) return;
      // Analogies are strongly correlated, so a second one raises the chance only a little.
      const auto [weaker, stronger] = std::minmax({chances_[node], chance});
      chances_[node] = stronger + 0.3F * (1 - stronger) * weaker;
    });
  });
}

/// A prefix is taken to be a word about as often as others with its length and last letters.
void GuessedWords::guess_from_spelling(const Trie& own) {
  constexpr std::size_t lengths = 4;
  const LetterContexts contexts{static_cast<std::size_t>(own.alphabet().size()), 2};
  const auto kind_of = [&](std::string_view sequence) {
    return contexts.of(sequence) * lengths +
           std::min(sequence.size() - own.min_length(), lengths - 1);
  };
  std::vector<float> starts(contexts.count() * lengths, 3);
  std::vector<float> words(starts.size(), 0.1F);
  own.for_each_sequence([&](std::string_view sequence, NodeId node) {
    if (std::ssize(sequence) < own.min_length() || own.letters(node).empty()) return;
    ++starts[kind_of(sequence)];
    if (own.is_word(node)) ++words[kind_of(sequence)];
  });
  constexpr float share_without_analogy = 0.5F;
  trie_.for_each_sequence([&](std::string_view sequence, NodeId node) {
    if (std::ssize(sequence) < own.min_length()) return;
    const std::size_t kind = kind_of(sequence);
    chances_[node] =
        analogies_.chance_if_missing(share_without_analogy * words[kind] / starts[kind]);
  });
}

}  // namespace ghost::champion
