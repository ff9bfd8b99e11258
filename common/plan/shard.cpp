#include "common/plan/shard.hpp"

#include "engine/random.hpp"
#include "engine/text/parsing.hpp"

namespace ghost {
namespace {

std::uint64_t place_in_row(const Shard& shard, std::uint64_t row) {
  return (scramble(row) % shard.count + shard.number - 1) % shard.count;
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) throw InputError{quote(text) + " is not K/N, as in 1/8"};
  const auto count = parse_in_range<std::uint64_t>(trim(parts[1]), 1, max_count);
  return {parse_in_range<std::uint64_t>(trim(parts[0]), 1, count), count};
}

std::string Shard::text() const {
  return fmt::format("{}/{}", number, count);
}

bool Shard::has(std::uint64_t item) const {
  return item % count == place_in_row(*this, item / count);
}

std::uint64_t Shard::share_of(std::uint64_t items) const {
  const std::uint64_t full_rows = items / count;
  return full_rows + (place_in_row(*this, full_rows) < items % count ? 1 : 0);
}

}  // namespace ghost
