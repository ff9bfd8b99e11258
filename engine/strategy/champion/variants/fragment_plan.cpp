#include "engine/strategy/champion/variants/fragment_plan.hpp"

#include "engine/strategy/champion/memory/move_chances.hpp"

namespace ghost::champion {
namespace {

constexpr float fixed_point_one = UINT16_MAX;

PerPlayer read_losers(const FragmentPlan& plan, int offsets, FragmentId id) {
  const std::span chances{&plan[std::size_t{id} * offsets], static_cast<std::size_t>(offsets)};
  PerPlayer losers;
  for (int offset = 0; offset < offsets; ++offset) losers[offset] = chances[offset];
  return losers * (1 / fixed_point_one);
}

class FragmentPlanner {
 public:
  FragmentPlanner(const FragmentGraph& graph, const DoomTable& solution, const RoundModel& model)
      : graph_{&graph},
        solution_{&solution},
        model_{&model},
        offsets_{model.table().offsets()},
        plan_(graph.size() * offsets_) {}

  FragmentPlan plan() && {
    graph_->sweep([&](FragmentId id, int length) {
      const PerPlayer chances = losers_at(id, length) * fixed_point_one + 0.5F;
      for (int offset = 0; offset < offsets_; ++offset) {
        plan_[std::size_t{id} * offsets_ + offset] =
            static_cast<std::uint16_t>(std::min(chances[offset], fixed_point_one));
      }
    });
    return std::move(plan_);
  }

 private:
  PerPlayer losers_at(FragmentId id, int length) const {
    const auto [losers, goes_on] =
        model_->forecast(length, graph_->is_word(id), graph_->word_count(id));
    return goes_on == 0 ? losers : losers + goes_on * losers_after_move(id, length);
  }

  PerPlayer losers_after_move(FragmentId id, int length) const {
    const std::span children = graph_->children(id);
    if (children.empty()) return PerPlayer::only(model_->mover(length));
    if (children.size() == 1) return read_losers(plan_, offsets_, children.front());
    if (model_->mover(length) != our_offset) return losers_after_their_move(children, length);
    const auto our_loss = [&](FragmentId child) { return plan_[std::size_t{child} * offsets_]; };
    return read_losers(plan_, offsets_, std::ranges::min(children, {}, our_loss));
  }

  PerPlayer losers_after_their_move(std::span<const FragmentId> children, int length) const {
    const int turn = length % model_->table().players;
    const auto traits = [&](FragmentId child) {
      return MoveTraits{graph_->word_count(child), graph_->is_word(child),
                        !solution_->doomed(child).contains(turn)};
    };
    MoveChances chances;
    for (const FragmentId child : children) chances.add(traits(child));
    const Style style = model_->style(length);
    PerPlayer losers;
    for (const FragmentId child : children) {
      losers =
          losers + chances.expected(style, traits(child)) * read_losers(plan_, offsets_, child);
    }
    return losers;
  }

  const FragmentGraph* graph_;
  const DoomTable* solution_;
  const RoundModel* model_;
  int offsets_;
  FragmentPlan plan_;
};

}  // namespace

FragmentPlan make_fragment_plan(const FragmentGraph& graph, const RoundModel& model) {
  const DoomTable* solution = graph.solution(model.table().players);
  if (solution == nullptr) return {};
  FragmentPlan plan = FragmentPlanner{graph, *solution, model}.plan();
  plan.resize(std::min(plan.size(), most_fragment_plan_bytes / sizeof(FragmentPlan::value_type)));
  plan.shrink_to_fit();
  return plan;
}

std::optional<PerPlayer> planned_losers(const FragmentPlan& plan, int offsets, FragmentId id) {
  if ((std::size_t{id} + 1) * offsets > plan.size()) return std::nullopt;
  return read_losers(plan, offsets, id);
}

}  // namespace ghost::champion
