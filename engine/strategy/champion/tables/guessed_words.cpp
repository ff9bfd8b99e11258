#include "engine/strategy/champion/tables/guessed_words.hpp"

#include "engine/words/spelling_model.hpp"

namespace ghost::champion {
namespace {

/// Calls `visit(guess, its chance)` for the guesses from words of at most `longest` letters.
void for_each_guess(const Trie& own, const Analogies& analogies, std::size_t longest,
                    const auto& visit) {
  own.for_each_word([&](std::string_view word, NodeId /*node*/) {
    if (word.size() <= longest) analogies.for_each_guess(word, visit);
  });
}

WordList with_guesses(const Trie& own, const Analogies& analogies, std::size_t longest) {
  WordList::Builder list{0, own.alphabet()};
  std::size_t own_nodes = 0;
  own.for_each_sequence([&](std::string_view sequence, NodeId node) {
    if (sequence.size() > longest) return;
    ++own_nodes;
    if (own.is_word(node) || sequence.size() == longest) list.add(sequence);
  });

  // A list can be built to make every analogy hold, and its guesses must still fit in memory.
  // However few of them are distinct, their nodes stay within the limit of any trie.
  constexpr float least_chance = 0.1F;
  std::size_t allowed = 24 * own.word_count();
  auto nodes_left = static_cast<std::ptrdiff_t>(Trie::max_nodes(0) - own_nodes);
  for_each_guess(own, analogies, longest, [&](std::string_view guess, float chance) {
    if (chance < least_chance || allowed == 0) return;
    guess = guess.substr(0, longest);
    NodeId node = Trie::root;
    const auto new_nodes = std::ranges::count_if(guess, [&](char letter) {
      if (node != no_node) node = own.child(node, letter);
      return node == no_node;
    });
    if ((node != no_node && own.is_word(node)) || new_nodes > nodes_left) return;
    --allowed;
    nodes_left -= new_nodes;
    list.add(guess);
  });
  return std::move(list).finish();
}

}  // namespace

GuessedWords::GuessedWords(const Trie& own, int longest)
    : analogies_{own},
      trie_{with_guesses(own, analogies_, longest), std::min(own.min_length(), longest)},
      chances_(trie_.node_count()) {
  guess_from_spelling(own);
  for_each_guess(own, analogies_, longest, [&](std::string_view guess, float chance) {
    const NodeId node = trie_.find(guess);
    if (node == no_node) return;
    // Analogies are strongly correlated, so a second one raises the chance only a little.
    const auto [weaker, stronger] = std::minmax({chances_[node], chance});
    chances_[node] = stronger + 0.3F * (1 - stronger) * weaker;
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
