#include "engine/solver/solved_variant.hpp"

#include <array>
#include <bit>

namespace ghost {

struct SolvedVariants {
  std::array<Lazy<std::unique_ptr<SolvedVariant>>, variants.size()> by_number;
};

const SolvedVariant& SolvedVariant::of(const Dictionary& dictionary, const Variant& variant) {
  const auto& all =
      dictionary.solved_variants().get([] { return std::make_shared<SolvedVariants>(); });
  const auto number = std::ranges::find(variants, variant) - variants.begin();
  return *all->by_number[number].get(
      [&] { return std::make_unique<SolvedVariant>(dictionary, variant); });
}

std::shared_ptr<const ChangedWords> SolvedVariant::changes_of(const MatchTrie& words) const {
  if (words.own_nodes() > 0)
    return std::make_shared<ChangedWords>(words.changes(), words.alphabet().size());
  const auto bytes = std::bit_cast<std::array<char, sizeof(std::uint64_t)>>(words.overlay_key());
  const std::string_view key{bytes.data(), bytes.size()};
  if (auto known = overlays_.find(key)) return std::move(*known);
  auto changes = std::make_shared<const ChangedWords>(words.changes(), words.alphabet().size());
  overlays_.insert(key, changes, changes->bytes());
  return changes;
}

const WordIndex& SolvedVariant::index() const {
  return *index_.get([&] { return std::make_unique<WordIndex>(*dictionary_, variant_); });
}

const FragmentGraph* SolvedVariant::build_graph() const {
  if (!variant_.allows_prefix() || variant_.allows_gaps()) return nullptr;
  built_graph_ = graph_.get([&] { return FragmentGraph::build(*dictionary_, variant_); }).get();
  return built_graph_;
}

}  // namespace ghost
