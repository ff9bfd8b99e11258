// What the champion believes about one opponent, whatever the position.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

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

/// How often something has happened of late.
struct Rate {
  float hits = 0;
  float trials = 2;

  void count(bool hit);
  QuantizedChance quantized() const { return QuantizedChance{hits / trials}; }
};

/// An opponent in a few round numbers: all that a plan depends on.
struct OpponentModel {
  Style style = Style::personal;
  QuantizedChance vocabulary{1};  // the share of the words that it knows
  QuantizedChance misses_words;   // it plays on after a finished word
  QuantizedChance misses_bluffs;  // it plays on after a bluff
  QuantizedChance bluffs;
  QuantizedChance stumped;      // challenged on the way to a word, it names none
  QuantizedChance surprises;    // it heads for a word of which we had no idea
  bool is_predictable = false;  // its style says all, so histories on it would only add noise

  std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(*this); }
  /// With its lapses at a typical level or none, so that many opponents can share a plan.
  OpponentModel typical() const;
};

/// The chance of one observation under each of the levels of vocabulary.
using ByVocabulary = std::array<float, QuantizedChance::levels.size()>;

struct Profile {
  /// Of someone never met, with an open dictionary or a private one.
  static Profile unknown_opponent(bool is_open);

  void weigh_styles(const ByStyle& likelihoods);
  void weigh_vocabularies(const ByVocabulary& likelihoods);
  /// Brings `model` up to date with the evidence.
  void conclude();

  /// Whether it is so well known, and has kept to its style for so long, that a sample of its
  /// rounds is enough.
  bool is_settled() const;
  /// Whether it mostly plays on where it once challenged in vain. Then it knew a word all along.
  bool challenges_at_random() const { return unrepeated_challenges.quantized().chance() >= 0.75F; }

  ByStyle styles{};
  ByVocabulary vocabularies{};
  Rate misses_words;
  Rate misses_bluffs;
  Rate bluffs;
  Rate stumped;
  Rate surprises;
  Rate unrepeated_challenges;  // not saved: the histories give it again within a few rounds
  std::uint8_t likeliest_style = 0;
  std::uint16_t streak = 0;         // choices since it took over as the likeliest
  std::uint16_t streak_needed = 0;  // the streak from which that style is believed
  std::uint16_t choices = 0;        // all that were seen, up to a limit
  OpponentModel model;
};

}  // namespace ghost::champion
