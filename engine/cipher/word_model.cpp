#include "engine/cipher/word_model.hpp"

#include <numeric>
#include <span>

#include "engine/cipher/cryptogram.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// The letters, and one symbol for the edge of a word.
constexpr std::size_t symbols = alphabet_size + 1;
constexpr std::size_t bigrams = symbols * symbols;

constexpr Cost unlisted_cost = 6 * nat;  // before its spelling
constexpr Cost name_cost = 15 * nat;     // of an unlisted word at SCOWL's level 50

/// Calls `visit` with a number for each letter, and for the word's end, with the two before it.
void for_each_trigram(std::string_view word, const auto& visit) {
  std::size_t trigram = 0;
  for (const char c : word) {
    trigram = trigram % bigrams * symbols + (is_letter(c) ? c - 'a' + 1 : 0);
    visit(trigram);
  }
  visit(trigram % bigrams * symbols);
}

/// Turns each row of counts into shares, which lean towards the same row of `prior`.
void smooth(std::span<double> counts, std::span<const double> prior) {
  constexpr double prior_weight = 20;
  for (std::size_t start = 0; start < counts.size(); start += symbols) {
    const auto row = counts.subspan(start, symbols);
    const double total = std::reduce(row.begin(), row.end(), prior_weight);
    for (std::size_t index = start; double& count : row) {
      count = (count + prior_weight * prior[index++ % prior.size()]) / total;
    }
  }
}

}  // namespace

WordModel::WordModel(const Lexicon& lexicon, const WordList& words, const Commonness& commonness)
    : lexicon_{lexicon}, commonness_{commonness} {
  std::vector<double> singles(symbols);
  std::vector<double> pairs(bigrams);
  std::vector<double> triples(bigrams * symbols);
  for (std::size_t index = 0; index < words.size(); ++index) {
    for_each_trigram(words[index], [&](std::size_t trigram) {
      ++singles[trigram % symbols];
      ++pairs[trigram % bigrams];
      ++triples[trigram];
    });
  }
  smooth(singles, std::array{1.0 / symbols});
  smooth(pairs, singles);
  smooth(triples, pairs);
  // Names break the rules of spelling, so nothing is taken to be nearly impossible.
  for (std::size_t trigram = 0; trigram < triples.size(); ++trigram) {
    trigram_costs_.push_back(
        cost_of_share(0.9 * triples[trigram] + 0.1 * singles[trigram % symbols]));
  }
}

Cost WordModel::cost(std::string_view word) const {
  if (word.find(line_break) != std::string_view::npos) {
    return std::min(cost(joined(word)), cost_of_parts(word));
  }
  if (const auto listed = lexicon_.lookup(word)) return lexicon_.cost(*listed);

  const bool is_possessive = word.ends_with("'s");
  if (is_possessive) word.remove_suffix(2);
  Cost cost = unlisted_cost + spelling_cost(word);
  if (const int level = commonness_.level(word); level != Commonness::unlisted) {
    cost = std::min(cost, name_cost + (level - 50) * nat / 10);
  }
  return cost + (is_possessive ? 2 * nat : 0);
}

bool WordModel::is_one_word(std::string_view word) const {
  return cost(joined(word)) <= cost_of_parts(word);
}

Cost WordModel::cost_of_parts(std::string_view word) const {
  Cost sum = 0;
  for (const std::string_view part : split(word, {&line_break, 1})) sum += cost(part);
  return sum;
}

Cost WordModel::spelling_cost(std::string_view word) const {
  Cost sum = 0;
  for_each_trigram(word, [&](std::size_t trigram) { sum += trigram_costs_[trigram]; });
  return sum;
}

}  // namespace ghost::cipher
