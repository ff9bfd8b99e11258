#include "server_sim/plan/plan.hpp"

#include "engine/random.hpp"

namespace ghost::sim {

std::uint64_t derive_seed(std::uint64_t tournament_seed, SeedUse use, std::uint64_t label) {
  return ghost::derive_seed(tournament_seed, static_cast<std::uint64_t>(use), label);
}

}  // namespace ghost::sim
