#include "engine/solver/move_tally.hpp"

namespace ghost {

void MoveTally::start(const Sequence& sequence, Positions losing) {
  finder_ = MoveFinder{*variant_, sequence};
  losing_ = losing;
  counts_.assign(static_cast<std::size_t>(finder_.places()) * stride_, {});
}

void MoveTally::add(const PackedWords& words, Candidates& candidates, int weight,
                    std::size_t max_bytes) {
  const std::vector<WordId>& ids = candidates.ids;
  const std::size_t slots = counts_.size();
  const std::size_t all_blocks = (ids.size() + block_size - 1) / block_size * slots;
  const bool keeps = all_blocks * sizeof(std::uint64_t) <= max_bytes;
  candidates.by_slot.resize(keeps ? all_blocks : slots);

  std::array<PackedWords::Word, block_size> block;
  for (std::size_t first = 0; first < ids.size(); first += block_size) {
    const std::size_t count = std::min(ids.size() - first, block_size);
    std::uint64_t finished = 0;
    std::uint64_t losing = 0;
    // The words are scattered. Fetching a block at once saves waiting for each in turn.
    for (std::size_t at = count; at-- > 0;) {
      block[at] = words[ids[first + at]];
      block[at].prefetch();
      finished = finished * 2 + (block[at].size() == finder_.sequence().size() + 1 ? 1 : 0);
      losing = losing * 2 + (losing_.contains(block[at].size() - 1) ? 1 : 0);
    }

    const std::span sets{&candidates.by_slot[keeps ? first / block_size * slots : 0], slots};
    std::ranges::fill(sets, 0);
    finder_.toward({block.data(), count}, [&](int place, char letter, std::uint64_t word_bit) {
      sets[slot(place, letter)] |= word_bit;
    });
    add_block(sets, finished, losing, weight);
  }
  if (!keeps) candidates.by_slot.clear();
}

void MoveTally::add_block(std::span<const std::uint64_t> sets, std::uint64_t finished,
                          std::uint64_t losing, int weight) {
  for (int place = 0; place < finder_.places(); ++place) {
    const int own = slot(place, letter_at(0));
    const int mirror = slot(finder_.mirror(place), letter_at(0));
    for (int letter = 0; letter < stride_ - 1; ++letter) {
      const std::uint64_t leading = sets[own + letter];
      const std::uint64_t possible = leading | sets[mirror + letter];
      if (possible == 0) continue;
      MoveCounts& counts = counts_[own + letter];
      counts.words += weight * std::popcount(leading);
      counts.finished += weight * std::popcount(leading & finished);
      counts.possible += weight * std::popcount(possible);
      counts.losing += weight * std::popcount(possible & losing);
    }
  }
}

void MoveTally::select(const Candidates& candidates, Move move,
                       std::vector<WordId>& selected) const {
  const int own = slot(finder_.place(move), move.letter());
  const int mirror = slot(finder_.mirror(finder_.place(move)), move.letter());
  selected.clear();
  for (std::size_t first = 0; first < candidates.ids.size(); first += block_size) {
    const std::uint64_t* const sets = &candidates.by_slot[first / block_size * counts_.size()];
    for (const int at : Positions{sets[own] | sets[mirror]}) {
      selected.push_back(candidates.ids[first + at]);
    }
  }
}

}  // namespace ghost
