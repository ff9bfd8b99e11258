#include "engine/rules/openings.hpp"

#include <algorithm>

#include "engine/random.hpp"

namespace ghost {
namespace {

void keep_sample(std::vector<std::string>& sequences) {
  if (sequences.size() <= max_extended_sequences) return;
  const auto shuffled = [](std::string_view sequence) {
    return std::pair{mix(0, sequence), sequence};
  };
  std::ranges::nth_element(sequences, sequences.begin() + max_extended_sequences, {}, shuffled);
  sequences.resize(max_extended_sequences);
}

std::vector<std::string> extend(const Solver& solver, const std::vector<std::string>& sequences) {
  std::vector<std::string> longer;
  for (const std::string& sequence : sequences) {
    for (const Continuation& next : solver.continuations(Sequence{sequence})) {
      if (!next.is_word) longer.emplace_back(next.sequence.view());
    }
  }
  std::ranges::sort(longer);
  longer.erase(std::ranges::unique(longer).begin(), longer.end());
  return longer;
}

}  // namespace

std::string list_openings(const Solver& solver, int length) {
  std::vector<std::string> sequences{""};
  for (int letters = 0; letters < length; ++letters) {
    if (!solver.variant().only_appends()) keep_sample(sequences);
    sequences = extend(solver, sequences);
  }
  std::string openings;
  for (const std::string& sequence : sequences) openings += sequence;
  return openings;
}

}  // namespace ghost
