#include "engine/cipher/small_search.hpp"

#include <limits>

#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

constexpr int steps_between_polls = 256;

/// Pairings that led to no reading. Other orders of the same choices lead to them again.
class DeadEnds {
 public:
  bool contains(const Pairings& pairings) const {
    const std::uint16_t number = numbers_[slot_of(pairings)];
    return number != 0 && entries_[number - 1] == pairings;
  }

  void add(const Pairings& pairings) {
    std::uint16_t& number = numbers_[slot_of(pairings)];
    if (number == 0) {
      entries_.emplace_back();
      number = static_cast<std::uint16_t>(entries_.size());
    }
    entries_[number - 1] = pairings;
  }

 private:
  static constexpr int slot_bits = 12;

  static std::size_t slot_of(const Pairings& pairings) {
    std::uint64_t hash = 0;
#pragma GCC unroll 20
    for (int word = 0; word < small_lexicon_size; ++word) {
      hash += pairings[word].bits() * mix(0, word);
    }
    return hash >> (64 - slot_bits);
  }

  // Most searches need few entries, so only this index of them, from 1, is cleared at the start.
  std::array<std::uint16_t, 1 << slot_bits> numbers_{};
  std::vector<Pairings> entries_;
};

inline WordSet stuck_words(const Placement& placement) {
  return placement.open & placement.pairings.empty_words();
}

/// With few open words, or a forced choice, trying the candidates is quicker than pruning them.
bool is_worth_pruning(const Placement& placement) {
  return placement.open.size() >= 4 && std::ranges::none_of(placement.open, [&](int word) {
           return placement.pairings[word].size() == 1;
         });
}

class SmallSearch {
 public:
  SmallSearch(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind,
              const std::function<bool()>& should_stop)
      : lexicon_{lexicon},
        words_{words},
        kind_{kind},
        should_stop_{should_stop},
        table_{lexicon, words, kind} {
    failures_.fill(30);
  }

  FoundKeys run() && {
    explore({table_.possible(), WordSet::first(static_cast<int>(words_.size()))});
    return std::move(found_);
  }

 private:
  /// The candidates of a word to try next, which need not be all of them.
  struct WordChoice {
    int word;
    WordSet candidates;
  };

  void explore(Placement placement) {
    if (++steps_ % steps_between_polls == 0 && should_stop_()) {
      found_.was_stopped = true;
    } else if (placement.open.empty()) {
      found_.keys.push_back(chosen_key());
    } else if (!is_worth_pruning(placement)) {
      branch(placement, hardest_choice(placement));
    } else if (keep_supported(placement) && !dead_ends_.contains(placement.pairings)) {
      const std::size_t readings = found_.keys.size();
      if (has_room(table_, placement)) branch(placement, linking_first(placement));
      if (found_.keys.size() == readings) dead_ends_.add(placement.pairings);
    }
  }

  void branch(Placement placement, WordChoice choice) {
    const auto [word, candidates] = choice;
    const WordSet others = placement.pairings[word] - candidates;
    placement.pairings.set(word, {});
    for (const int candidate : candidates) {
      const Placement next = after(placement, word, candidate);
      if (const WordSet stuck = stuck_words(next); !stuck.empty()) {
        ++failures_[word];
        ++failures_[stuck.front()];
        continue;
      }
      chosen_[word] = candidate;
      explore(next);
      if (found_.was_stopped || found_.keys.size() == 2) return;
    }
    if (others.empty()) return;
    placement.pairings.set(word, others);
    explore(placement);
  }

  Placement after(Placement placement, int word, int candidate) const {
    placement.pairings &= table_.compatible(word, candidate);
    placement.open.erase(word);
    placement.used_cipher = placement.used_cipher | table_.cipher_letters(word);
    placement.used_plain = placement.used_plain | table_.plain_letters(candidate);
    return placement;
  }

  /// Drops the pairings that leave some word no candidate. Returns whether each still has one.
  bool keep_supported(Placement& placement) {
    for (const int word : placement.open) {
      const WordSet candidates = placement.pairings[word];
      if (candidates.empty()) {
        ++failures_[word];
        return false;
      }
      Pairings supported;
      for (const int candidate : candidates) supported |= table_.compatible(word, candidate);
      placement.pairings &= supported;
    }
    // In `dead_ends_`, a word without candidates would look like one that is already placed.
    return stuck_words(placement).empty();
  }

  /// With a pair key, a candidate that has an open cipher letter ties two words together, which
  /// `has_room` cannot see. Such ones are tried first, so that it can rule out the rest at once.
  WordChoice linking_first(const Placement& placement) const {
    WordChoice best = hardest_choice(placement);
    if (kind_ != KeyKind::pairs || best.candidates.size() <= 2) return best;
    LetterSet open_letters;
    for (const int word : placement.open) open_letters = open_letters | table_.cipher_letters(word);
    const WordSet linking =
        table_.candidates_with(open_letters - placement.used_cipher - placement.used_plain);
    float highest_share = 0;
    for (const int word : placement.open) {
      const WordSet all = placement.pairings[word];
      const float share =
          static_cast<float>((all & linking).size()) / static_cast<float>(all.size());
      if (share <= highest_share) continue;
      highest_share = share;
      best = {word, all & linking};
    }
    return best;
  }

  /// The word that has few candidates and has failed often. Words with one free letter wait, as
  /// `has_room` is at its best on them.
  WordChoice hardest_choice(const Placement& placement) const {
    int hardest = 0;
    float least_ease = std::numeric_limits<float>::max();
    for (const int word : placement.open) {
      const int candidates = placement.pairings[word].size();
      if (candidates <= 1) return {word, placement.pairings[word]};
      const bool can_wait = (table_.cipher_letters(word) - placement.used_cipher).size() == 1;
      const float ease = static_cast<float>(candidates * (can_wait ? 3 : 1)) / failures_[word];
      if (ease >= least_ease) continue;
      least_ease = ease;
      hardest = word;
    }
    return {hardest, placement.pairings[hardest]};
  }

  Key chosen_key() const {
    Key key;
    key.values.fill(blank);
    for (std::size_t word = 0; word < words_.size(); ++word) {
      for (std::size_t slot = 0; const char cipher : words_[word].letters) {
        key[cipher] = lexicon_.letter(chosen_[word], slot++);
      }
    }
    return key;
  }

  const Lexicon& lexicon_;
  std::span<const Shape> words_;
  KeyKind kind_;
  const std::function<bool()>& should_stop_;
  PairingTable table_;

  ByWord<int> chosen_{};
  ByWord<float> failures_{};  // start above zero, so that the first few do not decide the order
  DeadEnds dead_ends_;
  std::uint64_t steps_ = 0;
  FoundKeys found_;
};

}  // namespace

FoundKeys search_small_lexicon(const Lexicon& lexicon, std::string_view ciphertext, KeyKind kind,
                               const std::function<bool()>& should_stop) {
  std::vector<std::string_view> distinct;
  for (const std::string_view word : split(ciphertext, " ")) {
    if (std::ranges::find(distinct, word) == distinct.end()) distinct.push_back(word);
    if (distinct.size() > lexicon.size()) return {};
  }
  const std::vector<Shape> words(distinct.begin(), distinct.end());
  return SmallSearch{lexicon, words, kind, should_stop}.run();
}

}  // namespace ghost::cipher
