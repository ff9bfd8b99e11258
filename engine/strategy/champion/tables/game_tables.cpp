#include "engine/strategy/champion/tables/game_tables.hpp"

#include <numeric>

namespace ghost::champion {

namespace {

/// What is remembered about one list's sequences must not apply to another list, alphabet or game.
SequenceKey root_key_for(const Trie& words, const Rules& rules) {
  std::uint64_t key = mix(mix(words.word_count(), words.node_count()),
                          static_cast<std::uint64_t>(rules.disclosure));
  if (rules.variant != plain_ghost) key = mix(key, rules.variant.name);
  // Version 1 of the memory file has keys for a-z, without the alphabet.
  return SequenceKey{words.alphabet().is_a_to_z() ? key : mix(key, words.alphabet().description())};
}

/// Plans take time and memory for every sequence, and few rounds reach the long ones.
int planned_length_for(const Trie& words) {
  constexpr std::size_t most_nodes_planned_whole = 1'500'000;
  constexpr NodeId most_nodes_otherwise = 600'000;
  if (words.node_count() <= most_nodes_planned_whole) return max_word_length;
  int length = 0;
  while (words.level(length + 1).end <= most_nodes_otherwise) ++length;
  return length;
}

}  // namespace

GameTables::GameTables(const Rules& rules, std::shared_ptr<const Dictionary> dictionary)
    : rules_{rules},
      dictionary_{std::move(dictionary)},
      planned_length_{planned_length_for(*dictionary_)},
      spelling_{*dictionary_},
      root_key_{root_key_for(*dictionary_, rules)},
      trie_{dictionary_.get()} {
  dictionary_->prepare(rules.players);
  dictionary_->word_counts();
  if (!is_open()) {
    guessed_words_ = std::make_unique<GuessedWords>(*dictionary_, planned_length_);
    trie_ = &guessed_words_->trie();
  } else if (rules.no_repeats && rules.opening == 0 && moves_are_letters()) {
    no_repeats_solver_ = std::make_unique<NoRepeatsSolver>(*dictionary_);
  }
  assign_slots();
}

void GameTables::assign_slots() {
  const Slot too_much_work = is_open() ? 6 : 12;
  // Each slot first holds the number of sequences from there on.
  slots_ = trie_->fold<Slot>([&](NodeId /*node*/, int /*length*/, auto children) {
    return std::accumulate(children.begin(), children.end(), Slot{1});
  });
  slots_.resize(trie_->level(std::min(planned_length_, trie_->longest())).end);
  slots_.shrink_to_fit();
  for (Slot& slot : slots_) slot = slot >= too_much_work ? slot_count_++ : no_slot;
}

}  // namespace ghost::champion
