#include "engine/solver/changed_words.hpp"

#include <numeric>

namespace ghost {

ChangedWords::List::List(const std::vector<WordChange>& changes, bool is_added, int letter_count) {
  for (const WordChange& change : changes) {
    if (change.is_added == is_added) push_back(change.word);
  }
  if (size() > 0) index_.emplace(*this, letter_count);
}

void ChangedWords::List::find_possible(const Variant& variant, const Sequence& sequence,
                                       std::vector<WordId>& ids) const {
  ids.clear();
  if (!index_) return;
  if (sequence.empty()) {
    ids.resize(size());
    return std::iota(ids.begin(), ids.end(), 0);
  }
  index_->for_each_candidate(sequence, [&](WordId id) {
    if (sequence.size() == 1 || variant.can_become(sequence, (*this)[id].view())) ids.push_back(id);
    return true;
  });
}

}  // namespace ghost
