#include "engine/words/familiarity.hpp"

#include <cmath>

#include "engine/words/spelling_model.hpp"

namespace ghost {
namespace {

struct LevelShare {
  std::uint8_t level;
  double share;  // of an English spelling list, the words at this level or a lower one
};

constexpr std::array level_shares{LevelShare{10, 0.06}, LevelShare{20, 0.18}, LevelShare{35, 0.6},
                                  LevelShare{40, 0.7}, LevelShare{50, 1}};

/// People do not know more words because a list has more, so the shares are of this many at most.
constexpr std::size_t most_familiar_words = 500'000;

/// Each word's node, after an estimate of how rare the word is.
std::vector<std::pair<float, NodeId>> estimate_rarities(const Dictionary& words) {
  constexpr float weight_of_longer_forms = 8;
  const SpellingModel spelling{words};
  const std::vector<std::uint32_t>& counts = words.word_counts();
  std::vector<std::pair<float, NodeId>> rarities;
  rarities.reserve(words.word_count());
  std::array<float, max_word_length + 1> surprise{};  // of each start of the sequence, in bits
  words.for_each_sequence([&](std::string_view sequence, NodeId node) {
    if (sequence.empty()) return;
    const std::string_view before = sequence.substr(0, sequence.size() - 1);
    const float bits =
        surprise[before.size()] - std::log2(spelling.chance_of_letter(before, sequence.back()));
    surprise[sequence.size()] = bits;
    if (!words.is_word(node)) return;
    rarities.emplace_back(
        bits - weight_of_longer_forms * std::log2(static_cast<float>(counts[node])), node);
  });
  return rarities;
}

}  // namespace

Familiarity::Familiarity(const Dictionary& words, const Commonness& english)
    : words_{&words}, levels_(words.node_count(), Commonness::unlisted) {
  std::size_t listed = 0;
  std::string text;
  words.for_each_word([&](std::string_view word, NodeId node) {
    text.clear();
    words.alphabet().decode_to(text, word);
    levels_[node] = static_cast<std::uint8_t>(english.level(text));
    if (levels_[node] != Commonness::unlisted) ++listed;
  });
  is_english_ = listed > 0 && 8 * listed >= words.word_count();
  if (!is_english_) estimate_levels();
}

WordList Familiarity::words_up_to(int rarest_level) const {
  WordList::Builder list{0, words_->alphabet()};
  words_->for_each_word([&](std::string_view word, NodeId node) {
    if (levels_[node] <= rarest_level) list.add(word);
  });
  return std::move(list).finish();
}

void Familiarity::estimate_levels() {
  std::ranges::fill(levels_, Commonness::unlisted);
  auto rarities = estimate_rarities(*words_);
  const auto familiar = static_cast<double>(std::min(rarities.size(), most_familiar_words));
  auto next = rarities.begin();
  for (const auto& [level, share] : level_shares) {
    const auto end = rarities.begin() + static_cast<std::ptrdiff_t>(std::ceil(share * familiar));
    std::nth_element(next, end, rarities.end());
    for (; next != end; ++next) levels_[next->second] = level;
  }
}

}  // namespace ghost
