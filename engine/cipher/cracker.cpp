#include "engine/cipher/cracker.hpp"

#include "engine/cipher/cryptogram.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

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
    : lexicon_{weighted_lexicon(list, commonness, apostrophes)},
      model_{lexicon_, list.words, commonness} {
  if (list.counts.empty()) grammar_.emplace(commonness);
}

Cost Cracker::cost(std::string_view words) const {
  Cost sum = grammar_ ? grammar_->cost(joined(words)) : 0;
  for (const std::string_view word : split(words, " ")) sum += model_.cost(word);
  return sum;
}

Ranking Cracker::crack(const Puzzle& puzzle, std::size_t count,
                       const std::function<bool()>& should_stop) const {
  const std::size_t wanted = grammar_ ? std::max(count, finalist_count) : count;
  Ranking ranking = rank(lexicon_, puzzle, wanted, should_stop);
  choose(ranking.readings, puzzle.ciphertext, count, should_stop);
  return ranking;
}

void Cracker::choose(std::vector<Reading>& readings, std::string_view ciphertext, std::size_t count,
                     const std::function<bool()>& should_stop) const {
  if (grammar_ && readings.size() > 1) {
    const auto finalists = std::span{readings}.first(std::min(finalist_count, readings.size()));
    weigh_word_order(*grammar_, ciphertext, finalists, should_stop);
  }
  readings.resize(std::min(count, readings.size()));
}

}  // namespace ghost::cipher
