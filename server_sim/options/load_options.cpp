#include "server_sim/options/load_options.hpp"

#include "common/text/output_file.hpp"
#include "server_sim/options/game_options.hpp"
#include "server_sim/stats/percentile_ratio.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

void parse_mix(std::string_view text, LoadSettings& settings) {
  std::array<double, request_kind_names.size()> weights{};
  for (const std::string_view part : split(text, ",")) {
    const auto sides = split(part, "=");
    const auto kind = sides.size() == 2 ? request_kind_named(to_lower(sides[0])) : std::nullopt;
    if (!kind) {
      throw InputError{quote(text) + " is not like move=90,challenge=9,cipher=1"};
    }
    weights[static_cast<int>(*kind)] = parse_in_range(sides[1], 0.0, 1e9);
  }
  const auto [moves, challenges, ciphers] = weights;
  if (challenges > moves || moves + ciphers == 0) {
    throw InputError{
        "each challenge follows a move, so there must be as many moves, and some requests"};
  }
  settings.challenges = challenges / (moves + challenges + ciphers);
  settings.ciphers = ciphers / (moves + challenges + ciphers);
}

void parse_rate(std::string_view text, Pace& pace) {
  const std::size_t dots = text.find("..");
  pace.rate = parse_in_range(trim(text.substr(0, dots)), 0.01, 1e9);
  pace.final_rate =
      dots == std::string_view::npos ? 0 : parse_in_range(trim(text.substr(dots + 2)), 0.01, 1e9);
  if (pace.is_ramp() && pace.final_rate <= pace.rate)
    throw InputError{"a ramp must rise, as in 1000..20000"};
}

/// A little above what any threshold asks for.
double least_rate_for(std::span<const Threshold> thresholds) {
  double rate = 0;
  for (const Threshold& threshold : thresholds) rate = std::max(rate, 1.02 * threshold.least_rate);
  return rate;
}

/// Shortens the slices if need be, so that there are enough pairs of them, and only whole ones.
void alternate_slices(LoadSettings& settings, Duration slice) {
  if (settings.sweep_p99 > 0s) throw InputError{"--sweep", "cannot be used with a baseline"};
  constexpr std::int64_t fewest_pairs = std::int64_t{2} * batch_count;
  Pace& pace = settings.pace;
  const std::int64_t slices = 2 * std::max(fewest_pairs, pace.duration / (2 * slice));
  pace.slices = {pace.duration / slices, settings.seed};
  pace.duration = slices * pace.slices.length();
}

void require_measurable(const Threshold& threshold, const Pace& pace) {
  const auto refusal = [&](std::string_view why) {
    return InputError{"--threshold", fmt::format("{} {}", quote(threshold.text), why)};
  };
  if (threshold.subject == Threshold::Subject::ratio && !pace.slices.alternate()) {
    throw refusal("needs --baseline, --baseline-line-bot or --baseline-command");
  }
  if (threshold.subject == Threshold::Subject::rate && pace.slices.alternate() && pace.rate > 0) {
    throw refusal(
        "shows nothing with both --rate and a baseline, in whose slices a bot catches up");
  }
}

}  // namespace

void LoadOptions::declare(cli::Options& options) {
  Pace& pace = settings.pace;
  options.group("Load");
  options.add({"rate", "N|A..B",
               "requests a second, on a fixed schedule, or rising evenly from A to B (default: one "
               "that the bot can hold)",
               "", [&pace](auto text) { parse_rate(text, pace); }});
  options.choice("arrivals", pace.arrivals,
                 {{"even", Arrivals::even}, {"poisson", Arrivals::poisson}},
                 "the gaps between requests: all the same, or random");
  options
      .number("concurrency", pace.concurrency, 1, max_concurrency,
              "without --rate, keep this many matches waiting for a reply, with no schedule; with "
              "--rate, at most this many (default: 10000)")
      .default_text.clear();
  options.number("connections", connections, 1, 100'000, "copies of the bot to start or wait for");
  options.duration("duration", pace.duration, "how long to measure; in a sweep, 2s for each rate",
                   1ms);
  options.duration("warm-up", pace.warm_up,
                   "play this long first (default: a tenth of --duration, at most 1s)");
  options.add({"mix", "KIND=N,...", "the weights of move, challenge and cipher requests",
               "move=95,challenge=5", [this](auto text) { parse_mix(text, settings); }});
  declare_cipher_kind(options, ciphers);
  options.duration("move-time", settings.move_time, "a request times out after this long", 1us);
  options.duration("sweep", settings.sweep_p99,
                   "find the highest rate that holds this p99, starting from --rate or 1000", 1us);
  options.duration("slice", slice, "with a baseline, the longest that each bot has its turn", 1ms);
  options.flag("busy-poll", busy_poll, "never sleep, and have our own bot do the same");
  options.number("seed", settings.seed, 0, UINT64_MAX,
                 "fixes the opponents' moves and the order of slices");

  options.group("Report");
  options.flag("floor", floor, "also time a bare TCP echo, to tell the machine from the bot");
  options
      .add({"threshold", "TEST", fmt::format("exit with status 3 unless, say, {}", threshold_forms),
            "", [this](auto text) { thresholds.push_back(Threshold::parse(text)); }})
      .repeatable = true;
  options.text("hgrm", "FILE", hgrm, "write the table that HdrHistogram's plotters read");
  options.text("requests", "FILE", requests, "write a line of CSV for each counted request");
  options.text("html", "FILE", html, "write a page of charts");
}

void LoadOptions::settle(const cli::Options& options, bool has_baseline) {
  Pace& pace = settings.pace;
  if (settings.sweep_p99 > 0s) {
    if (!options.given("rate")) pace.rate = 1000;
    if (!options.given("duration")) pace.duration = 2s;
  }
  if (!options.given("warm-up")) pace.warm_up = std::min<Duration>(pace.duration / 10, 1s);
  if (pace.is_ramp() && (has_baseline || settings.sweep_p99 > 0s)) {
    throw InputError{"--rate", "a ramp does not go with a baseline or --sweep"};
  }
  pace.seed = settings.seed;
  // A bot's speed beside a baseline's can be measured only without a schedule.
  const bool compares_rates = has_baseline && least_rate_for(thresholds) > 0;
  if (!options.given("concurrency")) {
    pace.concurrency =
        std::max<std::size_t>(connections, compares_rates && pace.rate == 0 ? 1 : 10'000);
    if (pace.rate == 0 && !compares_rates) settings.least_found_rate = least_rate_for(thresholds);
  }
  if (pace.arrivals != Arrivals::even && pace.rate == 0 && !settings.least_found_rate) {
    throw InputError{"--arrivals", "needs a schedule; give --rate"};
  }
  if (has_baseline) {
    alternate_slices(settings, slice);
  } else if (options.given("slice")) {
    throw InputError{"--slice", "needs a baseline"};
  }
  for (const Threshold& threshold : thresholds) require_measurable(threshold, pace);
  ciphers.jobs_per_bot = settings.ciphers > 0 ? 100 : 0;
  require_writable(hgrm);
  require_writable(html);
  require_writable(requests);
}

}  // namespace ghost::sim
