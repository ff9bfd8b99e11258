// Gives any sequence's outlook in bounded time: from a plan, from the book, or worked out afresh.
#pragma once

#include <vector>

#include "engine/strategy/champion/planning/scene.hpp"

namespace ghost::champion {

/// The outlook at every slot, against one kind of table.
template <class Outlook>
using Plan = std::vector<Outlook>;

/// Outlooks that also take in the notes on the very opponents at a table.
template <class Outlook>
struct BookEntry {
  std::uint64_t edition = 0;  // a hash of all that it was worked out from
  Outlook outlook;
};

template <class Outlook>
using Book = Ledger<BookEntry<Outlook>>;

/// `Outlook::solve(lookahead, spot)` works out one outlook from those that follow it, and
/// `Outlook::guess(scene, spot)` gives a rough one at once.
template <class Outlook>
class Lookahead {
 public:
  /// `plan` may be null. So may `book`, for a scene with no memory.
  Lookahead(const Scene& scene, const Plan<Outlook>* plan, Book<Outlook>* book)
      : scene_{scene}, plan_{plan}, book_{book} {
    if (book == nullptr) return;
    seating_ = scene.lineup().seating_key();
    edition_ = mix(scene.lineup().play_key(), std::bit_cast<std::uintptr_t>(plan));
  }

  static Plan<Outlook> make_plan(const Groundwork& groundwork, const Lineup& lineup) {
    const MatchTrie words{groundwork.dictionary(), lineup.players};
    Plan<Outlook> plan(groundwork.slot_count());
    Lookahead lookahead{Scene{groundwork, words, lineup, nullptr}, &plan, nullptr};
    lookahead.fill(plan, lookahead.scene_.root());
    return plan;
  }

  const Scene& scene() const { return scene_; }

  Outlook outlook(const Spot& spot) {
    // The book is shared by all matches, so it has nothing on words that this one changed.
    if (scene_.words().is_changed(spot.at)) return effort_left_ > 0 ? rework(spot) : planned(spot);
    return spot.footprint != nullptr ? booked(spot) : planned(spot);
  }

 private:
  /// Sequences that one decision may work out again. The rest waits for later decisions.
  static constexpr int effort = 200;
  /// An outlook that takes less than this is not worth a place in the book.
  static constexpr int effort_worth_keeping = 3;

  Outlook rework(const Spot& spot) {
    --effort_left_;
    return Outlook::solve(*this, spot);
  }

  Outlook planned(const Spot& spot) {
    const Slot slot = scene_.groundwork().slot(spot.planned);
    if (slot != no_slot && plan_ != nullptr) return (*plan_)[slot];
    const bool is_quick =
        slot == no_slot && spot.footprint == nullptr && !scene_.words().is_changed(spot.at);
    return is_quick ? Outlook::solve(*this, spot) : Outlook::guess(scene_, spot);
  }

  Outlook booked(const Spot& spot) {
    const std::uint64_t key = mix(static_cast<std::uint64_t>(spot.key), seating_);
    const std::uint64_t edition = edition_ + spot.footprint->revision;
    const BookEntry<Outlook>* entry = book_->find(key);
    if (entry != nullptr && (entry->edition == edition || effort_left_ <= 0)) return entry->outlook;
    if (effort_left_ <= 0) return planned(spot);

    const int effort_before = effort_left_;
    const Outlook outlook = rework(spot);
    if (effort_left_ > 0 && effort_before - effort_left_ >= effort_worth_keeping) {
      book_->obtain(key) = {edition, outlook};
    }
    return outlook;
  }

  void fill(Plan<Outlook>& plan, const Spot& spot) {
    const Slot slot = scene_.groundwork().slot(spot.planned);
    if (slot == no_slot) return;
    for (const char letter : scene_.groundwork().trie().letters(spot.planned)) {
      fill(plan, scene_.step(spot, letter));
    }
    plan[slot] = Outlook::solve(*this, spot);
  }

  Scene scene_;
  const Plan<Outlook>* plan_;
  Book<Outlook>* book_;
  std::uint64_t seating_ = 0;
  std::uint64_t edition_ = 0;
  int effort_left_ = effort;
};

}  // namespace ghost::champion
