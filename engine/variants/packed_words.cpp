#include "engine/variants/packed_words.hpp"

namespace ghost {

PackedWords::PackedWords(const Trie& trie) {
  std::size_t characters = 1 + stride;
  for (int length = 1; length <= trie.longest(); ++length) {
    const auto [begin, end] = trie.level(length);
    std::size_t words = 0;
    for (NodeId node = begin; node < end; ++node) words += trie.is_word(node) ? 1 : 0;
    characters += words * (length + 1);
  }
  text_.resize(characters, boundary);
  starts_.reserve(trie.word_count() + 1);
  trie.for_each_word([&](std::string_view word, NodeId /*node*/) { push_back(word); });
}

}  // namespace ghost
