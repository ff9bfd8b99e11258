// How well people know each word of a list, in any language.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/words/commonness.hpp"
#include "engine/words/dictionary.hpp"

namespace ghost {

/// Levels are on the scale of `Commonness`, where lower is more familiar. They are SCOWL's if the
/// list is English. Otherwise they are estimates from the list itself, which favour short words
/// that have a common spelling and many longer forms.
class Familiarity {
 public:
  /// `words` must outlive this. If `english` is empty, no list counts as English.
  Familiarity(const Dictionary& words, const Commonness& english);

  /// Whether at least an eighth of the list is in SCOWL.
  bool is_english() const { return is_english_; }

  /// `Commonness::unlisted` for a sequence that is no word of the list.
  int level(NodeId node) const { return node == no_node ? Commonness::unlisted : levels_[node]; }
  int level(std::string_view word) const { return level(words_->find(word)); }

  WordList words_up_to(int rarest_level) const;

 private:
  void estimate_levels();

  const Dictionary* words_;
  std::vector<std::uint8_t> levels_;  // by node
  bool is_english_ = false;
};

}  // namespace ghost
