#include "server_sim/load/threshold.hpp"

#include "common/text/duration.hpp"
#include "engine/text/parsing.hpp"
#include "server_sim/load/comparison.hpp"
#include "server_sim/load/percentile.hpp"

namespace ghost::sim {
namespace {

/// A threshold's text, taken apart.
struct Condition {
  std::string scope;  // before the name: "ratio", a kind of request, or nothing
  std::optional<RequestKind> kind;
  std::string name;
  std::string_view limit;
  bool allows_equal = false;
};

std::optional<Condition> read_condition(std::string_view text) {
  const std::size_t sign = text.find_first_of("<>=");
  const std::size_t after_sign = text.find_first_not_of("<>=", sign);
  if (after_sign == std::string_view::npos) return std::nullopt;
  Condition condition{.name = to_lower(trim(text.substr(0, sign))),
                      .limit = trim(text.substr(after_sign))};
  if (const std::size_t dot = condition.name.find('.'); dot != std::string::npos) {
    const std::string scope = condition.name.substr(0, dot);
    condition.kind = request_kind_named(scope);
    if (condition.kind || scope == "ratio") {
      condition.scope = scope;
      condition.name.erase(0, dot + 1);
    }
  }
  // A lone '=' needs no quotes in a shell, and means "no worse than".
  const std::string_view relation = text.substr(sign, after_sign - sign);
  const std::string better = condition.name == "rate" ? ">" : "<";
  if (relation != better && relation != better + "=" && relation != "=") return std::nullopt;
  condition.allows_equal = relation != better;
  return condition;
}

/// As in "p97.5", or a key of the JSON report such as "p999".
std::optional<double> percent_in(std::string_view name) {
  if (name == "max") return 100;
  const auto* const reported = std::ranges::find(reported_percentiles, name, &Percentile::key);
  if (reported != reported_percentiles.end()) return reported->percent;
  if (!name.starts_with('p')) return std::nullopt;
  const auto percent = parse_number<double>(name.substr(1));
  return percent > 0 && percent <= 100 ? percent : std::nullopt;
}

bool is_within(auto low, auto high, bool allows_equal) {
  return low < high || (allows_equal && low == high);
}

ThresholdResult too_many_failed() {
  return {false, "too many requests failed or were never sent"};
}

ThresholdResult too_few_samples(std::uint64_t samples, std::uint64_t needed) {
  return {false, fmt::format("too few samples: it needs {}, and has {}", with_commas(needed),
                             with_commas(samples))};
}

/// Without `percent`, it checks the mean, for which the median's number of samples will do.
Threshold::Check latency_check(const Condition& condition, std::optional<double> percent) {
  return [percent, kind = condition.kind, most = parse_duration(condition.limit),
          allows_equal = condition.allows_equal](const Measurement& bot, const Measurement*) {
    const RequestCounts counts = bot.total(kind);
    const Duration strict = bot.strict_percentile(percent.value_or(100), kind);
    if (counts.sent > 0 && strict == Duration::max()) return too_many_failed();
    const std::uint64_t needed = samples_needed(percent.value_or(50));
    if (counts.answered < needed) return too_few_samples(counts.answered, needed);
    const Duration latency = percent ? strict : counts.latency.mean();
    const bool differs = percent && strict > counts.latency.percentile(*percent);
    return ThresholdResult{
        is_within(latency, most, allows_equal),
        format_measured(latency) + (differs ? ", counting failed requests" : "")};
  };
}

Threshold::Check ratio_check(const Condition& condition, double percent) {
  return
      [percent, most = parse_in_range(condition.limit, 0.0, 1e9),
       allows_equal = condition.allows_equal](const Measurement& bot, const Measurement* baseline) {
        const auto [ratio, samples] = compare(bot, *baseline, percent);
        const bool both_were_asked = bot.total().sent > 0 && baseline->total().sent > 0;
        if (!ratio && both_were_asked) return too_many_failed();
        if (!ratio || samples < samples_needed(percent)) {
          return too_few_samples(samples, samples_needed(percent));
        }
        const bool is_met = is_within(ratio->high, most, allows_equal);
        const bool is_unsure = !is_met && ratio->low < most;
        return ThresholdResult{
            is_met, interval_text(*ratio) + (is_unsure ? "; a longer run narrows this" : "")};
      };
}

Threshold::Check rate_check(const Condition& condition) {
  return [least = parse_in_range(condition.limit, 0.0, 1e9), allows_equal = condition.allows_equal](
             const Measurement& bot, const Measurement*) {
    return ThresholdResult{is_within(least, bot.achieved_rate(), allows_equal),
                           fmt::format("{:.1f}", bot.achieved_rate())};
  };
}

using FailureCount = std::uint64_t RequestCounts::*;

Threshold::Check count_check(const Condition& condition, FailureCount failures) {
  return [failures, kind = condition.kind, allows_equal = condition.allows_equal,
          most = parse_in_range<std::uint64_t>(condition.limit, 0, UINT64_MAX)](
             const Measurement& bot, const Measurement*) {
    const RequestCounts counts = bot.total(kind);
    if (counts.sent == 0) return too_few_samples(0, 1);
    return ThresholdResult{is_within(counts.*failures, most, allows_equal),
                           with_commas(counts.*failures)};
  };
}

Threshold::Check share_check(const Condition& condition, FailureCount failures) {
  const std::string_view number = trim(condition.limit.substr(0, condition.limit.size() - 1));
  return [failures, kind = condition.kind, allows_equal = condition.allows_equal,
          most = parse_in_range(number, 0.0, 100.0)](const Measurement& bot, const Measurement*) {
    const RequestCounts counts = bot.total(kind);
    // "One in a thousand" says nothing about fewer than a thousand requests.
    const std::uint64_t needed = most > 0 ? std::llround(std::min(100 / most, 1e18)) : 1;
    if (counts.sent < needed) return too_few_samples(counts.sent, needed);
    const double percent =
        100 * static_cast<double>(counts.*failures) / static_cast<double>(counts.sent);
    return ThresholdResult{is_within(percent, most, allows_equal), fmt::format("{:.3g}%", percent)};
  };
}

std::optional<Threshold> threshold_for(const Condition& condition, const std::string& text) {
  using enum Threshold::Subject;
  const std::string& name = condition.name;
  const std::optional<double> percent = percent_in(name);
  if (condition.scope == "ratio") {
    if (!percent || *percent == 100) return std::nullopt;
    return Threshold{text, ratio, ratio_check(condition, *percent)};
  }
  if (percent || name == "mean") return Threshold{text, latency, latency_check(condition, percent)};
  if (name == "rate" && !condition.kind)
    return Threshold{text, rate, rate_check(condition), parse_in_range(condition.limit, 0.0, 1e9)};
  if (name != "timed_out" && name != "illegal") return std::nullopt;
  const auto count = name == "illegal" ? &RequestCounts::illegal : &RequestCounts::timed_out;
  const auto check = condition.limit.ends_with('%') ? share_check : count_check;
  return Threshold{text, failures, check(condition, count)};
}

}  // namespace

Threshold Threshold::parse(std::string_view text) {
  const std::optional<Condition> condition = read_condition(text);
  const auto threshold = condition ? threshold_for(*condition, std::string{text}) : std::nullopt;
  if (!threshold) throw InputError{fmt::format("{} is not like {}", quote(text), threshold_forms)};
  return *threshold;
}

}  // namespace ghost::sim
