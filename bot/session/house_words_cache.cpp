#include "bot/session/house_words_cache.hpp"

#include <utility>

#include "proto/from_server.hpp"

namespace ghost::bot {
namespace {

/// The separators cannot be part of a word, because they are not UTF-8.
std::string house_words_key(const v1::MatchStart& message) {
  std::string key;
  for (const std::string& word : message.allowed_words()) key.append(word) += '\xfe';
  for (const std::string& word : message.banned_words()) key.append(word) += '\xff';
  return key;
}

std::size_t house_words_bytes(const SharedHouseWords& words, const SolvedGame& game) {
  constexpr std::size_t overhead = 8 << 10;
  const std::size_t count = words.lists().allowed.size() + words.lists().banned.size();
  const std::size_t nodes = words.applied_to(*game.dictionary, game.rules.players).copied_nodes();
  // The nodes are solved again for each number of seats that may be left.
  return overhead + 3 * count * sizeof(std::string) +
         nodes * MatchTrie::bytes_per_node * (game.rules.players - 1);
}

}  // namespace

HouseWordsCache::Handle HouseWordsCache::read(const v1::MatchStart& message,
                                              const SolvedGame& game) {
  const Handle words = message.same_house_words() ? latest_ : find_or_add(message, game);
  is_repeated_ = std::exchange(latest_, words) == words;
  return latest_;
}

HouseWordsCache::Handle HouseWordsCache::find_or_add(const v1::MatchStart& message,
                                                     const SolvedGame& game) {
  if (message.allowed_words().empty() && message.banned_words().empty()) return nullptr;
  const auto [entry, is_new] = by_text_.try_emplace(house_words_key(message));
  if (!is_new) return entry->second.lock();

  auto words =
      std::make_unique<SharedHouseWords>(proto::read_house_words(message, game.rules.alphabet));
  const std::size_t bytes = entry->first.capacity() + house_words_bytes(*words, game);
  bytes_ += bytes;
  const auto forget = [this, bytes, place = entry](const SharedHouseWords* unused) {
    std::default_delete<const SharedHouseWords>{}(unused);
    by_text_.erase(place);
    bytes_ -= bytes;
  };
  Handle handle{words.release(), forget};
  entry->second = handle;
  return handle;
}

}  // namespace ghost::bot
