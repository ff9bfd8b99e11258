#include "server_sim/web/match_filter.hpp"

#include <algorithm>
#include <array>

#include "engine/text/strings.hpp"

namespace ghost::sim {
namespace {

std::optional<MatchResult> result_named(std::string_view name) {
  constexpr std::array<std::string_view, 3> names{"won", "drawn", "lost"};
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<MatchResult>(found - names.begin());
}

std::optional<Reason> reason_named(std::string_view name) {
  for (int number = 0; number < reason_count; ++number) {
    if (const auto reason = static_cast<Reason>(number); to_string(reason) == name) return reason;
  }
  return std::nullopt;
}

/// Returns whether the filter has this key, and the value suits it.
bool set_criterion(MatchFilter& filter, std::string_view key, std::string_view value) {
  if (key == "result") return (filter.result = result_named(value)).has_value();
  if (key == "reason") return (filter.reason = reason_named(value)).has_value();
  const auto number = parse_number<std::uint32_t>(value);
  if (!number) return false;
  if (key == "opponent") filter.opponent = static_cast<BotId>(*number);
  if (key == "before") filter.before = *number;
  return key == "opponent" || key == "before";
}

}  // namespace

MatchResult result_for(const Finish& own, std::span<const Finish> others) {
  MatchResult result = MatchResult::won;
  for (const Finish& other : others) {
    if (other.bot == own.bot) continue;
    if (other.place < own.place) return MatchResult::lost;
    if (other.place == own.place) result = MatchResult::drawn;
  }
  return result;
}

std::optional<MatchFilter> MatchFilter::parse(BotId bot, std::string_view query) {
  MatchFilter filter{bot};
  for (const std::string_view part : split(query, "&")) {
    const std::vector<std::string_view> sides = split(part, "=");
    if (sides.size() != 2 || !set_criterion(filter, sides[0], sides[1])) return std::nullopt;
  }
  return filter;
}

bool MatchFilter::accepts(const Rules& rules, const MatchRecord& match) const {
  const std::vector<BotId>& seating = match.fixture.seating;
  const auto own = std::ranges::find(seating, bot);
  if (own == seating.end() || match.fixture.number >= before) return false;
  if (opponent && (opponent == bot || std::ranges::count(seating, *opponent) == 0)) return false;
  const auto seat = static_cast<Seat>(own - seating.begin());
  const auto is_lost_by_reason = [&](const Verdict& verdict) {
    return verdict.loser == seat && verdict.reason == reason;
  };
  if (reason && std::ranges::none_of(match.verdicts, is_lost_by_reason)) return false;
  std::vector<Finish> others = finishes_of(rules, match);
  const Finish finish = others[index(seat)];
  if (opponent) std::erase_if(others, [&](const Finish& other) { return other.bot != opponent; });
  return !result || result_for(finish, others) == result;
}

}  // namespace ghost::sim
