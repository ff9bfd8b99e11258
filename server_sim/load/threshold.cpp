#include "server_sim/load/threshold.hpp"

#include "common/cli/options.hpp"
#include "common/text/duration.hpp"

namespace ghost::sim {
namespace {

/// "p99.9", or "p999" as in the JSON report.
std::optional<double> percent_in(std::string name) {
  if (name == "max" || name == "p100") return 100;
  if (!name.starts_with('p')) return std::nullopt;
  if (name.size() > 3 && name.find('.') == std::string::npos) name.insert(3, ".");
  const auto percent = parse_number<double>(std::string_view{name}.substr(1));
  return percent > 0 && percent < 100 ? percent : std::nullopt;
}

}  // namespace

Threshold Threshold::parse(std::string_view text) {
  const auto refusal = [text] {
    return InputError{fmt::format("{} is not like {}", quote(text), threshold_forms)};
  };
  const std::size_t sign = text.find_first_of("<>=");
  const std::size_t after_sign = text.find_first_not_of("<>=", sign);
  if (after_sign == std::string_view::npos) throw refusal();
  const std::string name = to_lower(trim(text.substr(0, sign)));
  const std::string_view relation = text.substr(sign, after_sign - sign);
  const std::string_view limit = trim(text.substr(after_sign));
  // A lone '=' needs no quotes in a shell, and means "no worse than".
  const std::string better = name == "rate" ? ">" : "<";
  if (relation != better && relation != better + "=" && relation != "=") throw refusal();
  const auto is_within = [allows_equal = relation != better](auto low, auto high) {
    return low < high || (allows_equal && low == high);
  };

  Threshold threshold{std::string{text}};
  if (const auto percent = percent_in(name)) {
    threshold.is_met = [=, most = parse_duration(limit)](const Measurement& stage) {
      return is_within(stage.strict_percentile(*percent), most);
    };
    threshold.measured = [=](const Measurement& stage) {
      const Duration latency = stage.strict_percentile(*percent);
      return latency == Duration::max() ? "too many requests failed or were never sent"
                                        : format_measured(latency);
    };
  } else if (name == "rate") {
    threshold.is_met = [=, least = parse_in_range(limit, 0.0, 1e9)](const Measurement& stage) {
      return is_within(least, stage.achieved_rate());
    };
    threshold.measured = [](const Measurement& stage) {
      return fmt::format("{:.1f}", stage.achieved_rate());
    };
  } else if (name == "timed_out" || name == "illegal") {
    const auto count = name == "illegal" ? &RequestCounts::illegal : &RequestCounts::timed_out;
    const auto most = parse_in_range<std::uint64_t>(limit, 0, UINT64_MAX);
    threshold.is_met = [=](const Measurement& stage) {
      return is_within(stage.total().*count, most);
    };
    threshold.measured = [=](const Measurement& stage) {
      return with_commas(stage.total().*count);
    };
  } else {
    throw refusal();
  }
  return threshold;
}

}  // namespace ghost::sim
