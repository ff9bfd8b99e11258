#include "common/plan/plan.hpp"

#include "engine/random.hpp"
#include "engine/text/parsing.hpp"

namespace ghost {

SprtBounds SprtBounds::parse(std::string_view text) {
  const auto parts = split(text, ",");
  if (parts.size() != 2) throw InputError{quote(text) + " is not LOW,HIGH, as in 0,10"};
  const SprtBounds bounds{parse_in_range(parts[0], -1000.0, 1000.0),
                          parse_in_range(parts[1], -1000.0, 1000.0)};
  if (bounds.elo0 >= bounds.elo1) throw InputError{"the first number must be the lower"};
  return bounds;
}

void TournamentPlan::apply_labels(Audience audience) {
  for (Entrant& entrant : entrants) {
    const auto label = labels.find(entrant.login_name());
    if (label == labels.end()) continue;
    entrant.stored_name = entrant.name_as_stored();
    entrant.is_hidden = label->second.is_hidden;
    const bool is_masked = entrant.is_hidden && audience == Audience::everyone;
    const std::string shown =
        is_masked ? fmt::format("(hidden {})", &entrant - entrants.data()) : label->second.name;
    entrant.name = Entrant::versioned(shown, entrant.version).name;
  }
}

std::uint64_t derive_seed(std::uint64_t tournament_seed, SeedUse use, std::uint64_t label) {
  return derive_seed(tournament_seed, static_cast<std::uint64_t>(use), label);
}

}  // namespace ghost
