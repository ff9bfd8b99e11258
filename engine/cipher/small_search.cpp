#include "engine/cipher/small_search.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "engine/cipher/packing.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

constexpr int steps_between_polls = 256;

/// With fewer open words, trying the candidates is quicker than reasoning about them.
constexpr int fewest_to_reason_about = 4;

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

std::optional<int> stuck_word(const Placement& placement) {
  for (const int word : placement.open) {
    if (placement.pairings[word].empty()) return word;
  }
  return std::nullopt;
}

class SmallSearch {
 public:
  SmallSearch(const Lexicon& lexicon, std::span<const Shape> words, KeyKind kind,
              const std::function<bool()>& should_stop)
      : lexicon_{lexicon}, words_{words}, should_stop_{should_stop}, table_{lexicon, words, kind} {
    failures_.fill(30);
  }

  FoundKeys run() && {
    explore({table_.possible(), WordSet::first(static_cast<int>(words_.size()))});
    return std::move(found_);
  }

 private:
  void explore(Placement placement) {
    if (++steps_ % steps_between_polls == 0 && should_stop_()) {
      found_.was_stopped = true;
    } else if (placement.open.empty()) {
      found_.keys.push_back(chosen_key());
    } else if (placement.open.size() < fewest_to_reason_about) {
      branch(placement);
    } else if (keep_supported(placement) && !dead_ends_.contains(placement.pairings)) {
      const std::size_t readings = found_.keys.size();
      if (has_room(table_, placement)) branch(placement);
      if (found_.keys.size() == readings) dead_ends_.add(placement.pairings);
    }
  }

  void branch(Placement placement) {
    const int word = hardest_word(placement);
    const WordSet candidates = std::exchange(placement.pairings[word], {});
    for (const int candidate : candidates) {
      const Placement next = after(placement, word, candidate);
      if (const auto stuck = stuck_word(next)) {
        ++failures_[word];
        ++failures_[*stuck];
        continue;
      }
      chosen_[word] = candidate;
      explore(next);
      if (found_.was_stopped || found_.keys.size() == 2) return;
    }
  }

  Placement after(const Placement& placement, int word, int candidate) const {
    WordSet open = placement.open;
    open.erase(word);
    return {placement.pairings & table_.beside(word, candidate), open,
            placement.used_cipher | table_.cipher_letters(word),
            placement.used_plain | table_.plain_letters(candidate)};
  }

  /// Drops the pairings that leave some word no candidate. Returns whether each still has one.
  bool keep_supported(Placement& placement) {
    for (const int word : placement.open) {
      const WordSet candidates = placement.pairings[word];
      if (candidates.empty()) {
        ++failures_[word];
        return false;
      }
      Pairings supported{};
      for (const int candidate : candidates) supported = supported | table_.beside(word, candidate);
      placement.pairings = placement.pairings & supported;
    }
    // An emptied word would look like a closed one among the dead ends.
    return !stuck_word(placement);
  }

  /// Has few candidates and has failed often. Words with one free letter wait, as `has_room` is
  /// at its best on them.
  int hardest_word(const Placement& placement) const {
    int hardest = 0;
    float least_ease = std::numeric_limits<float>::max();
    for (const int word : placement.open) {
      const int candidates = placement.pairings[word].size();
      if (candidates <= 1) return word;
      const bool can_wait = (table_.cipher_letters(word) - placement.used_cipher).size() == 1;
      const float ease = static_cast<float>(candidates * (can_wait ? 3 : 1)) / failures_[word];
      if (ease >= least_ease) continue;
      least_ease = ease;
      hardest = word;
    }
    return hardest;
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
  const std::function<bool()>& should_stop_;
  PairingTable table_;

  ByWord<int> chosen_{};
  ByWord<float> failures_{};  // from a head start, so that the first few do not sway the order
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
