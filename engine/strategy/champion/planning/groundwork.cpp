#include "engine/strategy/champion/planning/groundwork.hpp"

#include <numeric>

namespace ghost::champion {

Groundwork::Groundwork(const Rules& rules, std::shared_ptr<const Dictionary> dictionary)
    : rules_{rules},
      dictionary_{std::move(dictionary)},
      spelling_{*dictionary_},
      root_key_{mix(mix(dictionary_->word_count(), dictionary_->node_count()),
                    static_cast<std::uint64_t>(rules.disclosure))},
      trie_{dictionary_.get()} {
  dictionary_->prepare(rules.players);
  dictionary_->word_counts();
  if (!is_open()) {
    hunches_ = std::make_unique<Hunches>(*dictionary_);
    trie_ = &hunches_->trie();
  } else if (rules.no_repeats && rules.opening == 0) {
    attrition_ = std::make_unique<Attrition>(*dictionary_);
  }
  assign_slots();
}

void Groundwork::assign_slots() {
  const Slot too_much_work = is_open() ? 6 : 12;
  // Each slot first holds the number of sequences from there on.
  slots_ = trie_->fold<Slot>([&](NodeId /*node*/, int /*length*/, auto children) {
    return std::accumulate(children.begin(), children.end(), Slot{1});
  });
  for (Slot& slot : slots_) slot = slot >= too_much_work ? slot_count_++ : no_slot;
}

}  // namespace ghost::champion
