#include "engine/cipher/cracker.hpp"

namespace ghost::cipher {
namespace {

/// Only this many readings are reordered, as word order hardly ever promotes a later one.
constexpr std::size_t finalist_count = 12;

void weigh_word_order(const Grammar& grammar, std::string_view ciphertext,
                      std::span<Reading> readings, const std::function<bool()>& should_stop) {
  std::vector<Reading> weighed{readings.begin(), readings.end()};
  for (Reading& reading : weighed) {
    if (should_stop()) return;
    reading.cost += grammar.cost(substitute(reading.key, ciphertext));
  }
  std::ranges::stable_sort(weighed, {}, &Reading::cost);
  std::ranges::copy(weighed, readings.begin());
}

}  // namespace

Cracker::Cracker(const WordFile& list, const Commonness& commonness, Apostrophes apostrophes)
    : lexicon_{weighted_lexicon(list, commonness, apostrophes)} {
  if (list.counts.empty()) grammar_.emplace(commonness);
}

Ranking Cracker::crack(const Puzzle& puzzle, std::size_t count,
                       const std::function<bool()>& should_stop) const {
  if (!grammar_) return rank(lexicon_, puzzle, count, should_stop);
  Ranking ranking = rank(lexicon_, puzzle, std::max(count, finalist_count), should_stop);
  std::vector<Reading>& readings = ranking.readings;
  if (readings.size() > 1) {
    const auto finalists = std::span{readings}.first(std::min(finalist_count, readings.size()));
    weigh_word_order(*grammar_, puzzle.ciphertext, finalists, should_stop);
  }
  readings.resize(std::min(count, readings.size()));
  return ranking;
}

}  // namespace ghost::cipher
