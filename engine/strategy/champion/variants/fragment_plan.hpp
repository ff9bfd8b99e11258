// Every player's chance of losing from every fragment, in a variant that has a graph.
#pragma once

#include <optional>
#include <vector>

#include "engine/solver/fragment_graph.hpp"
#include "engine/strategy/champion/planning/round_plans.hpp"
#include "engine/strategy/champion/variants/round_model.hpp"

namespace ghost::champion {

/// A fixed-point chance for each offset in use, by fragment. It is exact for its model, if we play
/// to minimize our own chance. A plan that would be too large leaves out the longest fragments.
using FragmentPlan = std::vector<std::uint16_t>;
using FragmentPlans = RoundPlans<FragmentPlan::value_type>;

inline constexpr std::size_t most_fragment_plan_bytes = std::size_t{8} << 20;

FragmentPlan make_fragment_plan(const FragmentGraph& graph, const RoundModel& model);

/// None if the plan leaves the fragment out.
std::optional<PerPlayer> planned_losers(const FragmentPlan& plan, int offsets, FragmentId id);

}  // namespace ghost::champion
