#include "server_sim/load/load_report.hpp"

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "server_sim/load/comparison.hpp"

namespace ghost::sim {
namespace {

std::string per_second(double rate) {
  return (rate < 100 ? fmt::format("{:.3g}", rate) : with_commas(std::llround(rate))) + "/s";
}

std::string counts_text(const Measurement& stage, bool is_complete) {
  const RequestCounts all = stage.total();
  std::string text =
      fmt::format("Sent {}: {} answered ({} illegal), {} timed out.", with_commas(all.sent),
                  with_commas(all.answered), with_commas(all.illegal), with_commas(all.timed_out));
  if (!is_complete && all.timed_out > 0) text += " That includes any left open.";
  if (all.declined > 0)
    text += fmt::format(" {} cipher jobs were left unsolved.", with_commas(all.declined));
  if (stage.unsent() > 0)
    text += fmt::format(" Another {} were due, but never sent.", with_commas(stage.unsent()));
  return text + '\n';
}

std::string rate_text(const Measurement& stage) {
  const std::string achieved = per_second(stage.achieved_rate());
  if (stage.pace().rate == 0) {
    return fmt::format("Achieved {} with {} in flight.\n", achieved,
                       with_commas(stage.most_in_flight()));
  }
  if (stage.pace().is_ramp()) {
    const std::optional<double> limit = stage.fell_behind_at();
    return fmt::format(
        "The rate rose from {} to {}. {}\n", per_second(stage.pace().rate),
        per_second(stage.pace().final_rate),
        !limit ? "The bot kept up to the end."
               : fmt::format("The {} fell behind at {}.",
                             stage.bottleneck() == Bottleneck::generator ? "generator" : "bot",
                             per_second(*limit)));
  }
  constexpr std::array verdicts{
      "", " The bot could not hold the rate.",
      " The generator could not hold the rate, so these times are not the bot's alone."};
  return fmt::format("Achieved {} of a target of {}.{}\n", achieved, per_second(stage.pace().rate),
                     verdicts[static_cast<int>(stage.bottleneck())]);
}

std::string latency_text(const LoadReport& report) {
  TextTable table{{"<", "Answered", "Timed out", "p50", "p90", "p99", "p99.9", "p99.99", "max"}};
  bool any_marked = false;
  const auto add = [&](std::string name, const Histogram& times, std::string timed_out) {
    std::vector<std::string> row{std::move(name), with_commas(times.count()), std::move(timed_out)};
    for (const Percentile& percentile : reported_percentiles) {
      const bool is_marked = !percentile.is_supported_by(times.count());
      any_marked |= is_marked && times.count() > 0;
      row.push_back(times.count() == 0 ? "-"
                                       : (is_marked ? "*" : "") +
                                             format_measured(times.percentile(percentile.percent)));
    }
    row.push_back(times.count() == 0 ? "-" : format_measured(times.max()));
    table.add(std::move(row));
  };
  const Measurement& stage = report.stage();
  const RequestCounts all = stage.total();
  add("latency", all.latency, with_commas(all.timed_out));
  for (std::size_t kind = 0; kind < request_kind_names.size(); ++kind) {
    const RequestCounts& counts = stage.counts(static_cast<RequestKind>(kind));
    if (counts.sent == 0 || counts.sent == all.sent) continue;
    add(fmt::format("  {}", request_kind_names[kind]), counts.latency,
        with_commas(counts.timed_out));
  }
  if (stage.pace().rate > 0) add("service time", stage.service(), "");
  if (report.baseline) {
    const RequestCounts other = report.baseline->total();
    add("baseline", other.latency, with_commas(other.timed_out));
  }
  if (report.floor) add("floor", *report.floor, "");
  return table.render() +
         (any_marked ? "* Too few samples: fewer than ten lie beyond this figure.\n" : "");
}

std::string floor_text(const LoadReport& report) {
  const Histogram latency = report.stage().total().latency;
  if (!report.floor || report.floor->count() == 0 || latency.count() == 0) return "";
  const Duration floor = report.floor->percentile(50);
  const Duration median = latency.percentile(50);
  return fmt::format(
      "The median is {:.2f} times a bare echo's: {} is the machine, and {} the bot.\n",
      Seconds{median} / Seconds{floor}, format_measured(std::min(floor, median)),
      format_measured(std::max(median - floor, Duration{})));
}

std::string baseline_text(const LoadReport& report) {
  if (!report.baseline) return "";
  return fmt::format(
      "The baseline is {}, in alternating slices of {}\n{}{}", printable(report.baseline_title),
      format_measured(report.baseline->pace().slices.length()),
      counts_text(*report.baseline, report.is_complete), rate_text(*report.baseline));
}

std::string_view verdict_on(const Comparison& comparison, const Percentile& percentile) {
  const auto& [ratio, samples] = comparison;
  if (!percentile.is_supported_by(samples)) return "too few samples";
  if (!ratio) return "too many requests failed";
  if (ratio->low > 1) return "slower";
  return ratio->high < 1 ? "faster" : "no clear difference";
}

std::string_view verdict_on(const Measurement& stage, Duration p99) {
  const RequestCounts all = stage.total();
  if (holds(stage, p99)) return "yes";
  if (stage.was_cut_short()) return "cut short";
  if (stage.bottleneck() == Bottleneck::generator) return "no: the generator fell behind";
  if (all.answered == 0) return "no: no replies";
  if (stage.bottleneck() == Bottleneck::bot) return "no: the bot fell behind";
  return all.latency.percentile(99) > p99 ? "no: p99 over the limit"
                                          : "no: over 1% got no good reply";
}

std::string sweep_finding(const LoadReport& report) {
  const Measurement* best = report.best_stage();
  const Measurement* next = nullptr;  // the lowest rate that failed
  for (const Measurement& stage : report.stages) {
    if (holds(stage, report.sweep_p99)) continue;
    if (next == nullptr || stage.pace().rate < next->pace().rate) next = &stage;
  }
  return fmt::format("The highest rate with a p99 within {}: {}.{}",
                     format_duration(report.sweep_p99),
                     best != nullptr ? per_second(best->pace().rate) : "none",
                     next != nullptr && next->bottleneck() == Bottleneck::generator
                         ? " The generator could not send faster, so the bot may hold more."
                         : "");
}

/// What was sent to whom, and how that went.
std::string overview_text(const LoadReport& report) {
  const Measurement& stage = report.stage();
  return fmt::format("{}, for {} on {} connection{}{}\n", printable(report.title),
                     format_measured(stage.elapsed()), report.connections,
                     report.connections == 1 ? "" : "s", report.is_complete ? "" : " (cut short)") +
         counts_text(stage, report.is_complete) + rate_text(stage) + baseline_text(report);
}

std::string_view status_of(const LoadReport& report) {
  if (!report.is_complete) return "Cut short";
  if (report.failure()) return "No legal reply";
  if (!report.passes()) return "Not met";
  const auto is_behind = [](const Measurement& stage) {
    return !stage.pace().is_ramp() && stage.bottleneck() != Bottleneck::none;
  };
  if (is_behind(report.stage()) || (report.baseline && is_behind(*report.baseline)))
    return "The rate was not held";
  return report.thresholds.empty() ? "" : "Met";
}

std::string comparison_text(const LoadReport& report) {
  if (!report.baseline) return "";
  TextTable table{{"<Bot over baseline", "Ratio", "95% interval", "<Verdict"}};
  for (const Percentile& percentile : compared_percentiles) {
    const Comparison comparison = compare(report.stage(), *report.baseline, percentile.percent);
    const std::optional<Ratio>& ratio = comparison.ratio;
    table.add({std::string{percentile.key}, ratio ? ratio_text(ratio->ratio) : "-",
               ratio ? interval_text(*ratio) : "-",
               std::string{verdict_on(comparison, percentile)}});
  }
  return '\n' + table.render();
}

std::string ramp_text(const Measurement& stage) {
  const std::optional<Ramp>& ramp = stage.ramp();
  if (!ramp) return "";
  TextTable table{{"Rate", "Achieved", "p50", "p99", "Timed out"}};
  for (const RampStep& step : ramp->steps()) {
    const auto time_at = [&](double percent) {
      return step.latency.count() == 0 ? "-" : format_measured(step.latency.percentile(percent));
    };
    table.add({per_second(step.rate), per_second(ramp->achieved_rate(step)), time_at(50),
               time_at(99), with_commas(step.timed_out)});
  }
  return table.render() + '\n';
}

std::string sweep_text(const LoadReport& report) {
  if (report.sweep_p99.count() == 0) return "";
  TextTable table{{"Target", "Achieved", "p50", "p99", "Timed out", "<Held"}};
  for (const Measurement& stage : report.stages) {
    const RequestCounts all = stage.total();
    const auto time_at = [&](double percent) {
      return all.answered == 0 ? "-" : format_measured(all.latency.percentile(percent));
    };
    table.add({per_second(stage.pace().rate), per_second(stage.achieved_rate()), time_at(50),
               time_at(99), with_commas(all.timed_out),
               std::string{verdict_on(stage, report.sweep_p99)}});
  }
  return table.render() + sweep_finding(report) + "\n\n";
}

}  // namespace

const Measurement* LoadReport::best_stage() const {
  // After a rate has held, only higher ones are tried.
  const auto last_held =
      std::ranges::find_if(stages.rbegin(), stages.rend(), [this](const Measurement& stage) {
        return sweep_p99.count() > 0 && holds(stage, sweep_p99);
      });
  return last_held == stages.rend() ? nullptr : &*last_held;
}

bool LoadReport::passes() const {
  const auto is_met = [this](const Threshold& threshold) { return check(threshold).is_met; };
  return std::ranges::all_of(thresholds, is_met) &&
         (sweep_p99.count() == 0 || best_stage() != nullptr);
}

std::optional<std::string> LoadReport::failure() const {
  const auto failure_of = [](const std::string& name,
                             const Measurement& measured) -> std::optional<std::string> {
    const RequestCounts all = measured.total();
    if (all.answered > all.illegal) return std::nullopt;
    if (all.sent > 0) {
      return fmt::format("{} gave no legal reply in time to any of {} requests", name,
                         with_commas(all.sent));
    }
    return fmt::format(
        "nothing was measured for {}: it was still busy with the warm-up, or no request was due; "
        "try a longer --duration",
        name);
  };
  const auto own = failure_of(title, stage());
  return own || !baseline ? own : failure_of(baseline_title, *baseline);
}

std::string report_text(const LoadReport& report) {
  std::string text = sweep_text(report) + ramp_text(report.stage()) + overview_text(report) + '\n';
  text += latency_text(report) + floor_text(report) + comparison_text(report);
  for (const Threshold& threshold : report.thresholds) {
    const auto [is_met, detail] = report.check(threshold);
    text +=
        fmt::format("{}: {} ({})\n", printable(threshold.text), is_met ? "met" : "NOT MET", detail);
  }
  return text;
}

boost::json::object page_json(const LoadReport& report) {
  boost::json::object page = report_json(report);
  const std::string overview = overview_text(report) + floor_text(report);
  const std::vector<std::string_view> lines = split(overview, "\n");
  page["overview"] = boost::json::array(lines.begin(), lines.end());
  page["status"] = status_of(report);
  page["failure"] = printable(report.failure().value_or(""));
  boost::json::object verdicts;
  for (const Percentile& percentile : compared_percentiles) {
    if (!report.baseline) break;
    verdicts[percentile.key] =
        verdict_on(compare(report.stage(), *report.baseline, percentile.percent), percentile);
  }
  page["verdicts"] = std::move(verdicts);
  if (report.sweep_p99.count() == 0) return page;
  page["finding"] = sweep_finding(report);
  for (std::size_t at = 0; boost::json::value & trial : page["sweep"].as_array())
    trial.as_object()["verdict"] = verdict_on(report.stages[at++], report.sweep_p99);
  return page;
}

std::string live_line(const Measurement& stage) {
  if (stage.timeline().empty()) return "warming up";
  const TimelinePoint& last = stage.timeline().back();
  const RequestCounts all = stage.total();
  return fmt::format("{:.1f} of {:.3g} s  {} answered  {} timed out  p50 {}  p99 {}",
                     Seconds{last.end}.count(), Seconds{stage.pace().duration}.count(),
                     with_commas(all.answered), with_commas(all.timed_out),
                     format_measured(last.p50), format_measured(last.p99));
}

}  // namespace ghost::sim
