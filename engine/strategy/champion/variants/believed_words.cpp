#include "engine/strategy/champion/variants/believed_words.hpp"

namespace ghost::champion {
namespace {

constexpr float least_chance_to_believe = 0.7F;

float chance_by_analogy(const SeenSequence& seen) {
  return 0.01F * static_cast<float>(seen.guess_percent);
}

void collect_learned(const Memory& memory, SequenceKey key, LetterSet alphabet, Sequence& start,
                     LearnedWords& learned) {
  const SeenSequence* seen = memory.find_seen_sequence(key);
  if (seen == nullptr) return;
  if (seen->ruling == Ruling::refused) {
    learned.refused.emplace_back(start.view());
  } else if (seen->ruling == Ruling::taken || chance_by_analogy(*seen) >= least_chance_to_believe) {
    learned.likely.emplace_back(start.view());
  }
  if (start.size() == max_word_length) return;
  // A memory file may hold any letters.
  for (const char letter : seen->onward& alphabet) {
    start.push_back(letter);
    collect_learned(memory, extend(key, letter), alphabet, start, learned);
    start.pop_back();
  }
}

}  // namespace

LearnedWords LearnedWords::in(const Memory& memory, const GameTables& tables) {
  LearnedWords learned;
  Sequence start;
  collect_learned(memory, tables.root_key(), tables.rules().alphabet.letters(), start, learned);
  return learned;
}

WordList believed_words(const GameTables& tables, const LearnedWords& learned) {
  WordList::Builder list{0, tables.rules().alphabet};
  const auto add = [&](std::string_view word) {
    if (!word.empty() && !std::ranges::binary_search(learned.refused, word, std::less{})) {
      list.add(word);
    }
  };
  tables.dictionary().for_each_word([&](std::string_view word, NodeId /*node*/) { add(word); });
  const GuessedWords& guesses = *tables.guessed_words();
  guesses.trie().for_each_word([&](std::string_view word, NodeId node) {
    if (guesses.chance(node) >= least_chance_to_believe) add(word);
  });
  std::ranges::for_each(learned.likely, add);
  return std::move(list).finish();
}

float trust_in_word(const Memory& memory, const GameTables& tables, std::string_view word) {
  constexpr float trust_in_our_list = 0.99F;
  const SeenSequence* found = memory.find_seen_sequence(extend(tables.root_key(), word));
  const SeenSequence seen = found != nullptr ? *found : SeenSequence{};
  if (seen.ruling != Ruling::none) return seen.ruling == Ruling::taken ? 1 : 0;
  if (tables.lists(word)) return trust_in_our_list;
  const GuessedWords& guesses = *tables.guessed_words();
  const NodeId guess = guesses.trie().find(word);
  return std::max(chance_by_analogy(seen), guess != no_node ? guesses.chance(guess) : 0);
}

}  // namespace ghost::champion
