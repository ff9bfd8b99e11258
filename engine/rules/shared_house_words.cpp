#include "engine/rules/shared_house_words.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "engine/rules/words_in_play.hpp"

namespace ghost {

struct SharedHouseWords::State {
  struct Applied {
    std::weak_ptr<const void> dictionary_lifetime;
    MatchTrie words;
  };

  HouseWords lists;
  std::mutex mutex;
  std::vector<Applied> applied;
};

SharedHouseWords::SharedHouseWords(HouseWords lists) {
  if (lists == HouseWords{}) return;
  state_ = std::make_shared<State>();
  state_->lists = std::move(lists);
}

const HouseWords& SharedHouseWords::lists() const {
  static const HouseWords none;
  return empty() ? none : state_->lists;
}

MatchTrie SharedHouseWords::shared_trie(const Dictionary& dictionary, int players) const {
  std::unique_lock lock{state_->mutex};
  std::vector<State::Applied>& applied = state_->applied;
  const auto is_gone = [](const State::Applied& one) { return one.dictionary_lifetime.expired(); };
  auto found = std::ranges::find_if(applied, [&](const State::Applied& one) {
    return !is_gone(one) && &one.words.dictionary() == &dictionary;
  });
  if (found == applied.end()) {
    MatchTrie changed{dictionary, players};
    apply_house_words(changed, state_->lists);
    changed.share_changes();
    std::erase_if(applied, is_gone);
    found = applied.insert(applied.end(), {dictionary.lifetime(), std::move(changed)});
  }
  MatchTrie words = found->words;
  lock.unlock();
  words.set_players(players);
  return words;
}

}  // namespace ghost
