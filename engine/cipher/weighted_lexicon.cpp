#include "engine/cipher/cracker.hpp"
#include "engine/cipher/everyday_words.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

/// Estimates a word's share of English text from its rank, by Zipf's law.
class EnglishCosts {
 public:
  explicit EnglishCosts(const Commonness& commonness) : commonness_{commonness} {
    for (const std::string_view word : split(everyday_words, " \n")) {
      const auto rank = static_cast<double>(everyday_.size() + 1);
      everyday_.try_emplace(word, cost_of_share(0.1 / (rank + 1)));
    }
  }

  Cost operator()(std::string_view word) const {
    if (const auto known = everyday_.find(word); known != everyday_.end()) return known->second;
    // The real words of one or two letters are all everyday ones; the rest are abbreviations.
    return inflected(word, by_level(std::max(commonness_.level(word), word.size() <= 2 ? 50 : 0)));
  }

 private:
  static Cost by_level(int level) {
    if (level <= 10) return cost_of_share(3e-5);
    if (level <= 20) return cost_of_share(6e-6);
    return cost_of_share(8e-7) + (level - 35) * nat / 10;
  }

  /// SCOWL gives a word's inflections the word's own level, although they are rarer.
  Cost inflected(std::string_view word, Cost cost) const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> endings{
        {{"s", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}, {"ies", "y"}, {"es", ""}}};
    for (const auto& [ending, replacement] : endings) {
      if (!word.ends_with(ending) || word.size() < ending.size() + 3) continue;
      const auto stem =
          std::string{word.substr(0, word.size() - ending.size())}.append(replacement);
      if (everyday_.contains(stem) && commonness_.level(word) <= 20) return cost - nat * 2 / 3;
      if (commonness_.level(stem) <= commonness_.level(word)) return cost + nat * 2 / 3;
    }
    return cost;
  }

  const Commonness& commonness_;
  std::unordered_map<std::string_view, Cost> everyday_;
};

std::vector<Lexicon::Entry> weigh_by_counts(const WordFile& file) {
  // Scaled to the highest, so that no sum overflows. A word without a count is the rarest.
  const double highest = std::ranges::max(file.counts);
  double rarest = 1;
  double total = 0;
  for (const double count : file.counts) {
    if (count == 0) continue;
    rarest = std::clamp(count / highest, 1e-15, rarest);
    total += count / highest;
  }
  std::vector<Lexicon::Entry> entries;
  for (std::size_t index = 0; index < file.words.size(); ++index) {
    const double scaled = file.counts[index] > 0 ? file.counts[index] / highest : 0;
    entries.push_back(
        {file.words[index], cost_of_share(std::max(scaled, rarest / 2) / std::max(total, 1.0))});
  }
  return entries;
}

std::vector<Lexicon::Entry> weigh_as_english(const WordList& words, const Commonness& commonness) {
  const EnglishCosts cost_of{commonness};
  std::vector<Lexicon::Entry> entries(words.size());
  for (std::size_t index = 0; index < words.size(); ++index) {
    entries[index] = {words[index], cost_of(words[index])};
  }
  return entries;
}

}  // namespace

Lexicon weighted_lexicon(const WordFile& file, const Commonness& commonness,
                         Apostrophes apostrophes) {
  auto entries =
      file.counts.empty() ? weigh_as_english(file.words, commonness) : weigh_by_counts(file);
  if (apostrophes == Apostrophes::leave_out) return Lexicon{std::move(entries)};

  std::deque<std::string> possessives;
  const auto contracted = split(contractions, " \n");
  for (std::size_t index = 0; index < file.words.size(); ++index) {
    const std::string& word = possessives.emplace_back(std::string{entries[index].word} + "'s");
    if (std::ranges::find(contracted, word) != contracted.end()) continue;
    // No possessive is as common as a contraction, not even that of "the".
    entries.push_back({word, std::max(entries[index].cost + 3 * nat, 11 * nat)});
  }
  for (double rank = 1; const std::string_view word : contracted) {
    entries.push_back({word, cost_of_share(0.002 / rank++)});
  }
  return Lexicon{std::move(entries)};
}

}  // namespace ghost::cipher
