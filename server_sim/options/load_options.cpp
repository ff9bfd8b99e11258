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
  options.number("rate", pace.rate, 0.01, 1e9, "requests a second, on a fixed schedule");
  options
      .number("concurrency", pace.concurrency, 1, max_concurrency,
              "matches that wait for a reply at once (default: one for each connection; with "
              "--rate, up to 10000)")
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
  options.text("html", "FILE", html, "write a page of charts");
}

void LoadOptions::settle(const cli::Options& options, bool has_baseline) {
  Pace& pace = settings.pace;
  if (settings.sweep_p99 > 0s) {
    if (!options.given("rate")) pace.rate = 1000;
    if (!options.given("duration")) pace.duration = 2s;
  }
  if (!options.given("warm-up")) pace.warm_up = std::min<Duration>(pace.duration / 10, 1s);
  if (!options.given("concurrency")) {
    pace.concurrency = std::max<std::size_t>(connections, pace.rate > 0 ? 10'000 : 1);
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
}

}  // namespace ghost::sim
