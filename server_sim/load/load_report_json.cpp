#include <boost/json/value.hpp>

#include "server_sim/load/comparison.hpp"
#include "server_sim/load/load_report.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

double microseconds(Duration duration) {
  return std::chrono::duration<double, std::micro>{duration}.count();
}

json::object latency_json(const Histogram& times) {
  json::object object;
  json::array unsupported;
  for (const Percentile& percentile : reported_percentiles) {
    object[percentile.key] = microseconds(times.percentile(percentile.percent));
    if (!percentile.is_supported_by(times.count())) unsupported.emplace_back(percentile.key);
  }
  object["max"] = microseconds(times.max());
  object["mean"] = microseconds(times.mean());
  object["samples"] = times.count();
  object["too_few_samples"] = std::move(unsupported);
  return object;
}

json::object counts_json(const RequestCounts& counts) {
  return {{"sent", counts.sent},           {"answered", counts.answered},
          {"timed_out", counts.timed_out}, {"illegal", counts.illegal},
          {"declined", counts.declined},   {"latency_us", latency_json(counts.latency)}};
}

/// Ten points for each extra nine (90%, 99%, 99.9%), as far as the number of samples allows.
json::array curve_json(const Histogram& times) {
  json::array points;
  for (int step = 0; std::pow(10, step / 10.0) <= static_cast<double>(times.count()); ++step) {
    const double percent = 100 * (1 - std::pow(10, -step / 10.0));
    points.push_back(json::array{percent, microseconds(times.percentile(percent))});
  }
  return points;
}

json::array timeline_json(const Measurement& stage) {
  json::array points;
  for (const TimelinePoint& point : stage.timeline()) {
    points.push_back(json::object{{"second", Seconds{point.end}.count()},
                                  {"answered", point.answered},
                                  {"timed_out", point.timed_out},
                                  {"p50", microseconds(point.p50)},
                                  {"p99", microseconds(point.p99)},
                                  {"max", microseconds(point.max)}});
  }
  return points;
}

json::value bottleneck_json(const Measurement& stage) {
  if (stage.bottleneck() == Bottleneck::none) return nullptr;
  return stage.bottleneck() == Bottleneck::bot ? "bot" : "generator";
}

/// The keys that the bot and the baseline both have.
json::object stage_json(const std::string& title, const Measurement& stage) {
  json::object object = counts_json(stage.total());
  object["title"] = title;
  object["unsent"] = stage.unsent();
  object["achieved_rate"] = stage.achieved_rate();
  object["limited_by"] = bottleneck_json(stage);
  json::object& kinds = object["kinds"].emplace_object();
  for (std::size_t kind = 0; kind < request_kind_names.size(); ++kind) {
    kinds[request_kind_names[kind]] = counts_json(stage.counts(static_cast<RequestKind>(kind)));
  }
  return object;
}

json::object comparison_json(const Measurement& bot, const Measurement& baseline) {
  json::object object;
  for (const Percentile& percentile : compared_percentiles) {
    json::value& entry = object[percentile.key];
    const auto [ratio, samples] = compare(bot, baseline, percentile.percent);
    if (!ratio) continue;
    entry = json::object{{"ratio", ratio->ratio},
                         {"low", ratio->low},
                         {"high", ratio->high},
                         {"too_few_samples", !percentile.is_supported_by(samples)}};
  }
  return object;
}

json::object ramp_json(const Measurement& stage, const Ramp& ramp) {
  json::array steps;
  for (const RampStep& step : ramp.steps()) {
    steps.push_back(json::object{{"rate", step.rate},
                                 {"achieved_rate", ramp.achieved_rate(step)},
                                 {"p50", microseconds(step.latency.percentile(50))},
                                 {"p99", microseconds(step.latency.percentile(99))},
                                 {"answered", step.latency.count()},
                                 {"timed_out", step.timed_out}});
  }
  json::object object{{"from", stage.pace().rate},
                      {"to", stage.pace().final_rate},
                      {"steps", steps},
                      {"fell_behind_at", nullptr}};
  if (const std::optional<double> rate = stage.fell_behind_at()) object["fell_behind_at"] = *rate;
  return object;
}

void add_sweep(json::object& object, const LoadReport& report) {
  json::array points;
  for (const Measurement& stage : report.stages) {
    const RequestCounts all = stage.total();
    const Histogram& latency = all.latency;
    points.push_back(json::object{{"rate", stage.pace().rate},
                                  {"achieved_rate", stage.achieved_rate()},
                                  {"p50", microseconds(latency.percentile(50))},
                                  {"p99", microseconds(latency.percentile(99))},
                                  {"answered", all.answered},
                                  {"timed_out", all.timed_out},
                                  {"cut_short", stage.was_cut_short()},
                                  {"held", holds(stage, report.sweep_p99)},
                                  {"limited_by", bottleneck_json(stage)}});
  }
  object["sweep"] = std::move(points);
  object["sweep_p99_us"] = microseconds(report.sweep_p99);
  object["highest_rate"] = nullptr;
  if (const Measurement* best = report.best_stage()) object["highest_rate"] = best->pace().rate;
}

}  // namespace

json::object report_json(const LoadReport& report) {
  const Measurement& stage = report.stage();
  const RequestCounts all = stage.total();
  json::object object = stage_json(report.title, stage);
  object["version"] = 1;
  object["complete"] = report.is_complete;
  object["seconds"] = Seconds{stage.elapsed()}.count();
  object["connections"] = report.connections;
  object["concurrency"] = stage.pace().concurrency;
  object["most_in_flight"] = stage.most_in_flight();
  object["target_rate"] = nullptr;
  if (stage.pace().rate > 0)
    object["target_rate"] = stage.pace().rate_at(stage.pace().duration / 2);
  if (stage.pace().rate > 0)
    object["arrivals"] = stage.pace().arrivals == Arrivals::even ? "even" : "poisson";
  if (const std::optional<Ramp>& ramp = stage.ramp()) object["ramp"] = ramp_json(stage, *ramp);
  object["service_us"] = latency_json(stage.service());
  if (report.floor) object["floor_us"] = latency_json(*report.floor);
  if (report.baseline) {
    object["baseline"] = stage_json(report.baseline_title, *report.baseline);
    object["comparison"] = comparison_json(stage, *report.baseline);
  }

  json::array& thresholds = object["thresholds"].emplace_array();
  for (const Threshold& threshold : report.thresholds) {
    const auto [is_met, detail] = report.check(threshold);
    thresholds.push_back(
        json::object{{"threshold", threshold.text}, {"met", is_met}, {"detail", detail}});
  }
  if (report.sweep_p99.count() > 0) add_sweep(object, report);

  json::object& curves = object["percentiles"].emplace_object();
  curves["latency"] = curve_json(all.latency);
  if (stage.pace().rate > 0) curves["service"] = curve_json(stage.service());
  if (report.floor) curves["floor"] = curve_json(*report.floor);
  object["timeline"] = timeline_json(stage);
  object["timeline_step_seconds"] = Seconds{stage.point_length()}.count();
  return object;
}

}  // namespace ghost::sim
