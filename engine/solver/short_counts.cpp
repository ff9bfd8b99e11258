#include "engine/solver/short_counts.hpp"

namespace ghost {

std::vector<MoveCounts> count_short_sequences(const Variant& variant, int letter_count,
                                              const PackedWords& words, Positions losing) {
  struct Counter {
    WordId uncounted = 0;                 // the first word that it has not seen
    std::array<std::int32_t, 2> words{};  // those that are not losing, and those that are
  };
  const ShortSequences sequences{variant, letter_count};
  std::vector<Counter> counters(sequences.limit());
  std::vector<MoveCounts> counts(sequences.limit());
  for (WordId id = 0; id < words.size(); ++id) {
    const PackedWords::Word word = words[id];
    const int kind = losing.contains(word.size() - 1) ? 1 : 0;
    sequences.toward(word.view(), [&](std::uint32_t number) {
      Counter& counter = counters[number];
      counter.words[kind] += counter.uncounted <= id ? 1 : 0;
      counter.uncounted = id + 1;
    });
    if (word.size() <= sequences.longest()) {
      ++counts[sequences.number(variant.written(Sequence{word.view()}).view())].finished;
    }
  }
  for (std::size_t number = 0; number < counts.size(); ++number) {
    const auto [harmless, lost] = counters[number].words;
    counts[number].words = counts[number].possible = harmless + lost;
    counts[number].losing = lost;
  }
  return counts;
}

}  // namespace ghost
