// What the champion believes about one opponent, whatever the position.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>

#include "engine/strategy/champion/memory/styles.hpp"

namespace ghost::champion {

/// A chance rounded to one of a few levels, so that it seldom changes.
class QuantizedChance {
 public:
  static constexpr std::array levels{0.0F, 0.05F, 0.12F, 0.25F, 0.5F, 0.75F, 0.9F, 1.0F};

  constexpr QuantizedChance() = default;
  constexpr explicit QuantizedChance(float chance) {
    while (level_ + 1U < levels.size() && 2 * chance > levels[level_] + levels[level_ + 1]) {
      ++level_;
    }
  }

  constexpr float chance() const { return levels[level_]; }
  constexpr bool operator==(const QuantizedChance&) const = default;

 private:
  std::uint8_t level_ = 0;
};

/// How often something has happened recently: a moving average.
struct Rate {
  float hits = 0;
  float trials = 2;

  void count(bool hit);
  QuantizedChance quantized() const { return QuantizedChance{hits / trials}; }
};

/// An opponent as a style and a few quantized rates. A plan depends on nothing else about it.
struct OpponentModel {
  Style style = Style::blended;
  QuantizedChance vocabulary{1};  // the share of the words that it knows
  QuantizedChance misses_words;   // it plays on after a finished word
  QuantizedChance misses_bluffs;  // it plays on after a bluff
  QuantizedChance bluffs;
  QuantizedChance names_no_word;  // when challenged, it names no word although one exists
  QuantizedChance novel_words;    // it plays toward a word that we neither list nor guess
  bool is_predictable = false;    // the style explains every move, so histories are ignored

  /// The chance that it challenges a sequence that is no word, and leads to this many.
  float chance_of_wrong_challenge(std::uint32_t words) const {
    if (vocabulary == QuantizedChance{1}) return 0;
    // Related words tend to be known together, so many words count for less than their number.
    const auto count = static_cast<float>(1 + words);
    return std::pow(1 - vocabulary.chance(), std::sqrt(count * std::sqrt(count)));
  }

  /// Whether it loses rounds through words that it does not know or does not notice.
  bool makes_errors() const {
    return vocabulary != QuantizedChance{1} || misses_words != QuantizedChance{} ||
           misses_bluffs != QuantizedChance{} || names_no_word != QuantizedChance{};
  }

  std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(*this); }
  /// This model with each error rate set to zero or a typical value, so that opponents share plans.
  OpponentModel typical() const;
};

/// A chance for each of the levels of vocabulary.
using ByVocabulary = std::array<float, QuantizedChance::levels.size()>;

/// A player's turn at a sequence that leads to words.
struct VocabularyEvidence {
  float words = 0;
  /// How many words its last move led to, which showed that it knows one. None if it has not moved.
  std::optional<float> words_before;
  bool is_word = false;
  bool challenged = false;
};

/// A player's move, set against those that are about the best for its chance of winning the match.
struct RationalityEvidence {
  bool is_good = false;
  float minimax_is_good = 0;  // the chance that `minimax` would have made one of them
};

struct Profile {
  static constexpr float most_rationality = 20;
  static constexpr float least_surplus = -10;
  static constexpr float most_surplus = 1000;

  /// The prior for a new opponent, with an open dictionary or a private one.
  static Profile unknown_opponent(bool is_open);

  void weigh_styles(const ByStyle& likelihoods);
  void weigh_vocabularies(const VocabularyEvidence& evidence);
  void weigh_rationality(const RationalityEvidence& evidence);
  /// Adds its share of a match's win, less a fair share.
  void add_surplus(float wins) {
    surplus = std::clamp(surplus + wins, least_surplus, most_surplus);
  }
  /// Brings `model` up to date with the evidence.
  void update_model();

  /// Whether it is so well known, and has kept to its style for so long, that a sample of its
  /// rounds is enough.
  bool is_settled() const;
  bool is_rationality_settled() const {
    return model.makes_errors() || std::abs(rationality) > 0.75F * most_rationality;
  }
  /// Whether it has won so much that a model of it must be wrong, or has been taught on purpose.
  bool wins_too_much() const { return surplus > 6; }
  /// Whether it is taken to maximize its chance of winning the match, as we do.
  bool is_rational() const;
  /// Whether a rational one has shown it, and is not only given the benefit of the doubt.
  bool is_proven_rational() const { return wins_too_much() || rationality > most_rationality / 2; }
  /// Whether it has followed one baseline's style exactly for long.
  bool is_proven_baseline() const;
  /// Whether it usually adds a letter where it once challenged wrongly, so it did know a word.
  bool challenges_at_random() const { return unrepeated_challenges.quantized().chance() >= 0.75F; }

  ByStyle styles{};
  ByVocabulary vocabularies{};
  Rate misses_words;
  Rate misses_bluffs;
  Rate bluffs;
  Rate names_no_word;
  Rate novel_words;
  Rate unrepeated_challenges;  // not saved: the histories give it again within a few rounds
  float rationality = 2;  // the log odds that it plays to win the match, and not like `minimax`
  float surplus = 0;      // the matches that it has won, less its fair share
  std::uint8_t likeliest_style = 0;
  std::uint16_t streak = 0;         // observed choices since that style became the likeliest
  std::uint16_t streak_needed = 0;  // the streak from which that style is believed
  std::uint16_t choices = 0;        // all observed choices, up to a limit
  OpponentModel model;
};

}  // namespace ghost::champion
