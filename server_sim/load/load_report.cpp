#include "server_sim/load/load_report.hpp"

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"

namespace ghost::sim {
namespace {

std::string per_second(double rate) {
  return (rate < 100 ? fmt::format("{:.3g}", rate) : with_commas(std::llround(rate))) + "/s";
}

std::string counts_text(const LoadReport& report) {
  const Measurement& stage = report.stage();
  const RequestCounts all = stage.total();
  std::string text =
      fmt::format("Sent {}: {} answered ({} illegal), {} timed out.", with_commas(all.sent),
                  with_commas(all.answered), with_commas(all.illegal), with_commas(all.timed_out));
  if (!report.is_complete && all.timed_out > 0) text += " That includes any left open.";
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

std::string sweep_text(const LoadReport& report) {
  if (report.sweep_p99.count() == 0) return "";
  TextTable table{{"Target", "Achieved", "p50", "p99", "Timed out", "<Held"}};
  for (const Measurement& stage : report.stages) {
    const RequestCounts all = stage.total();
    std::string_view why_not = "no";
    if (stage.bottleneck() == Bottleneck::generator) why_not = "no (generator)";
    if (stage.was_cut_short()) why_not = "cut short";
    const auto time_at = [&](double percent) {
      return all.answered == 0 ? "-" : format_measured(all.latency.percentile(percent));
    };
    table.add({per_second(stage.pace().rate), per_second(stage.achieved_rate()), time_at(50),
               time_at(99), with_commas(all.timed_out),
               std::string{holds(stage, report.sweep_p99) ? "yes" : why_not}});
  }
  const Measurement* best = report.best_stage();
  return fmt::format("{}The highest rate with a p99 within {}: {}.\n\n", table.render(),
                     format_duration(report.sweep_p99),
                     best != nullptr ? per_second(best->pace().rate) : "none");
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
  const auto is_met = [this](const Threshold& threshold) { return threshold.is_met(stage()); };
  return std::ranges::all_of(thresholds, is_met) &&
         (sweep_p99.count() == 0 || best_stage() != nullptr);
}

std::string report_text(const LoadReport& report) {
  const Measurement& stage = report.stage();
  std::string text =
      fmt::format("{}{}, for {} on {} connection{}{}\n{}{}\n{}{}", sweep_text(report),
                  printable(report.title), format_measured(stage.elapsed()), report.connections,
                  report.connections == 1 ? "" : "s", report.is_complete ? "" : " (cut short)",
                  counts_text(report), rate_text(stage), latency_text(report), floor_text(report));
  for (const Threshold& threshold : report.thresholds) {
    text += fmt::format("{}: {} ({})\n", printable(threshold.text),
                        threshold.is_met(stage) ? "met" : "NOT MET", threshold.measured(stage));
  }
  return text;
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
