#include "engine/solver/branches.hpp"

#include <utility>

namespace ghost {

void BranchFinder::count(const MoveFinder& finder, int length, std::string_view word, int weight,
                         const auto& on_move) {
  const auto size = static_cast<int>(word.size());
  const Branch one{.endings = Positions::only(size - 1),
                   .words = weight,
                   .odd_words = size % 2 * weight,
                   .finished = size == length + 1 ? weight : 0,
                   .move = {}};
  finder.toward(word, [&](int place, LetterSet letters) {
    used_[place] = used_[place] | letters;
    for (const char letter : letters) {
      slots_[slot(place, letter)].merge(one);
      on_move(slot(place, letter));
    }
  });
}

void BranchFinder::collect(const MoveFinder& finder, const auto& visit) {
  for (int place = 0; place < finder.places(); ++place) {
    const int mirror = finder.mirror(place);
    for (const char letter : used_[place] | used_[mirror]) {
      Branch branch = slots_[slot(place, letter)];
      branch.endings = branch.endings | slots_[slot(mirror, letter)].endings;
      branch.move = finder.move(place, letter);
      branch.place = static_cast<std::uint8_t>(place);
      if (finder.is_first(branch.move)) visit(branch);
    }
  }
  for (int place = 0; place < finder.places(); ++place) {
    for (const char letter : std::exchange(used_[place], {})) slots_[slot(place, letter)] = {};
  }
}

void BranchFinder::find(const Sequence& sequence, const WordIndex& index,
                        std::span<const WordId> words, std::vector<Branch>& branches) {
  const MoveFinder finder{*variant_, sequence};
  slots_.resize(slot(finder.places(), letter_at(0)));
  if (words.size() > max_noted_words) {
    for (const WordId id : words) count(finder, sequence.size(), index.written(id), 1, [](auto) {});
  } else {
    members_.assign((words.size() + 63) / 64 * slots_.size(), 0);
    for (std::size_t at = 0; at < words.size(); ++at) {
      std::uint64_t* const block = &members_[at / 64 * slots_.size()];
      count(finder, sequence.size(), index.written(words[at]), 1,
            [&](std::size_t slot) { block[slot] |= std::uint64_t{1} << at % 64; });
    }
  }
  branches.clear();
  collect(finder, [&](const Branch& branch) { branches.push_back(branch); });
}

void BranchFinder::select(const Sequence& sequence, const Branch& branch,
                          std::span<const WordId> words, std::vector<WordId>& selected) const {
  const std::size_t own = slot(branch.place, branch.move.letter());
  const std::size_t mirror =
      slot(MoveFinder{*variant_, sequence}.mirror(branch.place), branch.move.letter());
  selected.clear();
  for (std::size_t first = 0; first < words.size(); first += 64) {
    const std::uint64_t* const block = &members_[first / 64 * slots_.size()];
    for (const int at : Positions{block[own] | block[mirror]})
      selected.push_back(words[first + at]);
  }
}

void BranchFinder::apply(const Sequence& sequence, const Changes& changes,
                         std::vector<Branch>& branches) {
  if (!changes.empty()) {
    const MoveFinder finder{*variant_, sequence};
    slots_.resize(slot(finder.places(), letter_at(0)));
    for (const WordChange* change : changes) {
      count(finder, sequence.size(), variant_->written(Sequence{change->word}).view(),
            change->is_added ? 1 : -1, [](auto) {});
    }
    collect(finder, [&](const Branch& change) {
      const auto same = std::ranges::find(branches, change.move, &Branch::move);
      if (same == branches.end()) return branches.push_back(change);
      same->merge(change);
    });
  }
  std::erase_if(branches, [](const Branch& branch) { return branch.words == 0; });
}

}  // namespace ghost
