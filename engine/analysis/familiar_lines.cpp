#include "engine/analysis/familiar_lines.hpp"

#include <map>

#include "engine/words/familiarity.hpp"

namespace ghost {
namespace {

void offer_by_level(const Dictionary& words, LineFinder& finder) {
  const Familiarity familiarity{words, Commonness::from_scowl()};
  std::map<int, std::vector<std::string>> by_level;
  words.for_each_word([&](std::string_view word, NodeId node) {
    const int level = familiarity.level(node);
    if (level <= familiar_level) by_level[level].emplace_back(word);
  });
  for (const auto& [level, texts] : by_level) {
    for (const std::string& word : texts) {
      if (!finder.offer(word)) return;
    }
  }
}

}  // namespace

/// Rating every word of a list takes longer than solving it. So in English this goes through the
/// common words until each move has its line, and it does not rate a very large list.
std::vector<Line> familiar_lines(const Solver& solver, const Analysis& analysis,
                                 const SearchLimits& limits) {
  constexpr std::size_t most_words_to_rate = 500'000;
  LineFinder finder{solver, analysis.moves, analysis.outcomes, limits};
  const Dictionary& words = solver.words().dictionary();
  if (!words.alphabet().folds() || words.alphabet().name() == "en") {
    read_scowl(familiar_level, [&](std::string_view word, int) { return finder.offer(word); });
  } else if (words.word_count() <= most_words_to_rate) {
    offer_by_level(words, finder);
  }
  return std::move(finder).finish();
}

}  // namespace ghost
