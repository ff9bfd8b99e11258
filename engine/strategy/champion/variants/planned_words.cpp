#include "engine/strategy/champion/variants/planned_words.hpp"

namespace ghost::champion {

PlannedWords PlannedWords::prepare(const Rules& rules,
                                   std::shared_ptr<const Dictionary> dictionary) {
  const MatchTrie unchanged{*dictionary};
  const Solver solver{rules.variant, unchanged};
  // Proofs about words that the referee may lack would be of no use.
  solver.prepare(rules.players, rules.disclosure == Disclosure::open
                                    ? SearchLimits{}
                                    : SearchLimits{.max_steps = 0});
  const FragmentGraph* graph = solver.graph();
  if (graph == nullptr) return {std::move(dictionary), std::nullopt};

  // The dictionary owns the graph.
  auto make = [rules, graph = std::shared_ptr<const FragmentGraph>{dictionary, graph}](
                  const TableModel& table) { return make_fragment_plan(*graph, {rules, table}); };
  FragmentPlans plans{rules, 64 << 20, 1000, std::move(make)};
  finish_tasks(plans);
  return {std::move(dictionary), std::move(plans)};
}

}  // namespace ghost::champion
