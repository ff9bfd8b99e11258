#include "engine/rules/openings.hpp"

#include <algorithm>

#include "engine/random.hpp"

namespace ghost {
namespace {

struct PartialOpening {
  std::string sequence;
  std::uint64_t words = 0;  // that it leads to; the time to extend it grows with these
};

/// How much may be extended by a letter at once.
struct ExtensionLimit {
  std::size_t sequences;
  std::uint64_t words;

  /// How many from the front of the list are within it.
  std::size_t admitted(const std::vector<PartialOpening>& list) const {
    constexpr std::size_t fewest = 100;
    std::size_t count = 0;
    for (std::uint64_t sum = 0; count < std::min(list.size(), sequences); ++count) {
      sum += list[count].words;
      if (sum > words && count >= fewest) break;
    }
    return count;
  }
};

/// A variant can have millions of sequences of one length. If they are too many to extend them all,
/// a far smaller sample does as well.
void keep_sample(std::vector<PartialOpening>& list) {
  constexpr ExtensionLimit for_all{.sequences = 20'000, .words = 50'000'000};
  constexpr ExtensionLimit for_sample{.sequences = 4000, .words = 2'000'000};
  if (for_all.admitted(list) == list.size()) return;
  const auto shuffled = [](const PartialOpening& opening) {
    return std::pair{mix(0, opening.sequence), std::string_view{opening.sequence}};
  };
  const std::size_t most = std::min(list.size(), for_sample.sequences);
  std::ranges::partial_sort(list, list.begin() + static_cast<std::ptrdiff_t>(most), {}, shuffled);
  list.resize(for_sample.admitted(list));
}

std::vector<PartialOpening> extend(const Solver& solver, const std::vector<PartialOpening>& list) {
  std::vector<PartialOpening> longer;
  for (const PartialOpening& opening : list) {
    for (const Continuation& next : solver.continuations(Sequence{opening.sequence})) {
      if (!next.is_word) longer.push_back({std::string{next.sequence.view()}, next.words});
    }
  }
  std::ranges::sort(longer, {}, &PartialOpening::sequence);
  longer.erase(std::ranges::unique(longer, {}, &PartialOpening::sequence).begin(), longer.end());
  return longer;
}

}  // namespace

std::string list_openings(const Solver& solver, int length) {
  std::vector<PartialOpening> list(1);
  for (int letters = 0; letters < length; ++letters) {
    if (!solver.variant().only_appends()) keep_sample(list);
    list = extend(solver, list);
  }
  std::string openings;
  for (const PartialOpening& opening : list) openings += opening.sequence;
  return openings;
}

}  // namespace ghost
