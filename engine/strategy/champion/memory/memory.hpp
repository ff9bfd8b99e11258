// All that the champion keeps from one match to the next, in bounded space.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <string>

#include "engine/random.hpp"
#include "engine/rules/round.hpp"
#include "engine/strategy/champion/memory/bounded_cache.hpp"
#include "engine/strategy/champion/memory/letter_counts.hpp"
#include "engine/strategy/champion/memory/profile.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::champion {

/// A hash of an opponent's name.
enum class OpponentId : std::uint32_t {};

inline OpponentId opponent_named(std::string_view name) {
  return static_cast<OpponentId>(mix(0, name));
}

/// Who sits in each seat.
using Opponents = std::span<const OpponentId>;

/// A hash of a sequence and of the dictionary that it is played with.
enum class SequenceKey : std::uint64_t {};

constexpr SequenceKey extend(SequenceKey sequence, char letter) {
  return SequenceKey{mix(static_cast<std::uint64_t>(sequence), static_cast<std::uint8_t>(letter))};
}

constexpr SequenceKey extend(SequenceKey sequence, std::string_view letters) {
  for (const char letter : letters) sequence = extend(sequence, letter);
  return sequence;
}

/// What one opponent has done at one sequence.
struct MoveHistory {
  LetterCounts played;
  std::uint16_t turns = 0;  // its total number of turns here; the other counts decay
  std::uint8_t challenges = 0;
  bool named_it = false;       // it named this sequence as its word after a challenge
  bool named_no_word = false;  // challenged here, it named no word

  /// Returns whether the counts changed enough that cached evaluations must be recomputed.
  bool record(Move move);
};

enum class Ruling : std::uint8_t { none, taken, refused };

/// A sequence that occurred in play. These form a trie over all sequences that have a history.
struct SeenSequence {
  LetterSet onward;
  std::uint16_t revision = 0;  // changes when anything is learned at or below this node
  std::uint16_t visits = 0;    // rounds that reached it; only with a private dictionary
  Ruling ruling = Ruling::none;
  std::uint8_t guess_percent = 0;  // the chance that it is a word, by analogy with a known one
};

class Memory {
 public:
  /// Throws InputError unless `file` holds the `text()` of a memory.
  static Memory read(TextFile& file);
  std::string text() const;

  /// Each is null if nothing is known. With a private dictionary, an opponent has another profile.
  const Profile* find_profile(OpponentId opponent, Disclosure disclosure) const {
    return profiles_.find(profile_key(opponent, disclosure));
  }
  const MoveHistory* find_history(OpponentId opponent, int players, SequenceKey sequence) const {
    return histories_.find(history_key(opponent, players, sequence));
  }
  const SeenSequence* find_seen_sequence(SequenceKey sequence) const {
    return seen_sequences_.find(static_cast<std::uint64_t>(sequence));
  }

  /// Each creates the entry if needed, and invalidates earlier references of the same type.
  Profile& profile(OpponentId opponent, Disclosure disclosure);
  MoveHistory& history(OpponentId opponent, int players, SequenceKey sequence);
  SeenSequence& seen_sequence(SequenceKey sequence);
  /// Adds every prefix of `letters` to the trie, and invalidates its cached evaluations.
  void mark_seen(SequenceKey root, std::string_view letters);

  /// How often a private referee refuses a word from our own list.
  Rate& refusals() { return refusals_; }
  const Rate& refusals() const { return refusals_; }
  /// How often a word is in only one of its list and ours, among those that it has ruled on.
  Rate& differences() { return differences_; }
  bool has_the_referees_words() const { return differences_.quantized() == QuantizedChance{}; }

 private:
  bool has_seen_a_difference() const;

  static std::uint64_t profile_key(OpponentId opponent, Disclosure disclosure) {
    return mix(static_cast<std::uint64_t>(opponent), static_cast<std::uint64_t>(disclosure));
  }
  static std::uint64_t history_key(OpponentId opponent, int players, SequenceKey sequence) {
    return mix(static_cast<std::uint64_t>(sequence),
               static_cast<std::uint64_t>(opponent) * max_players + players);
  }

  BoundedCache<Profile> profiles_{1U << 14};
  BoundedCache<MoveHistory> histories_{1U << 16};
  BoundedCache<SeenSequence> seen_sequences_{1U << 17};
  Rate refusals_{.trials = 10};
  Rate differences_;
};

/// The champion's one memory. In a variant its players run on other threads, even after their
/// tournament has ended.
struct SharedMemory {
  std::mutex mutex;  // also for the plans and results that a tournament's matches share
  Memory memory;
};

}  // namespace ghost::champion
