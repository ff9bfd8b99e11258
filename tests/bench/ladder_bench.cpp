// How well a ladder orders and rates made-up bots, and what it costs as its field and history grow.
#include <csignal>
#include <thread>

#include <sched.h>

#include "tests/bench/responders.hpp"
#include "tests/server_sim/made_up_field.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;
using sim::MadeUpField;

void compare_with_round_robin() {
  constexpr int fields = 10;
  constexpr int round_robin_matches = 100 * 99;
  fmt::print("Pairs in the wrong order among 100 bots, as the mean of {} fields\n", fields);
  for (const double spread : {200, 400, 800, 1600}) {
    double by_round_robin = 0;
    std::array<double, 4> by_quarters{};
    for (int seed = 0; seed < fields; ++seed) {
      MadeUpField all_pairs{{.bots = 100, .spread = spread}, derive_seed(seed, 0, 0)};
      all_pairs.play_round_robin();
      by_round_robin += 100 * all_pairs.misordered_share() / fields;
      MadeUpField ladder{{.bots = 100, .spread = spread}, derive_seed(seed, 0, 0)};
      for (std::size_t quarter = 0; quarter < by_quarters.size(); ++quarter) {
        ladder.play_ladder((quarter + 1) * round_robin_matches / 4);
        by_quarters[quarter] += 100 * ladder.misordered_share() / fields;
      }
    }
    show(fmt::format("Ratings spread by {} Elo: a round robin", spread), by_round_robin, "%");
    show_at_most("  a ladder with a quarter of its matches", by_quarters[0],
                 std::round(100 * by_round_robin) / 100, "%");
    show("  with half", by_quarters[1], "%");
    show("  with as many", by_quarters[3], "%");
  }
}

void measure_coverage() {
  constexpr int fields = 200;
  fmt::print("\nIntervals that hold the true rating, in {} fields of 12 bots\n", fields);
  const auto measure = [](std::string_view what, int seats, std::uint64_t lines, int matches) {
    double covered = 0;
    for (int seed = 0; seed < fields; ++seed) {
      MadeUpField field{{.bots = 12, .seats = seats, .lines = lines}, derive_seed(seed, 1, 0)};
      field.play_ladder(matches);
      covered += 100 * field.covered_share() / fields;
    }
    show(what, covered, "%");
  };
  measure("Two seats, 50 matches a bot", 2, 0, 300);
  measure("Two seats, 500 matches a bot", 2, 0, 3000);
  measure("  if a pair has only 8 different deals", 2, 8, 3000);
  measure("Three seats, 250 matches a bot", 3, 0, 1000);
  measure("Six seats, 500 matches a bot", 6, 0, 1000);
}

/// Its port is in its log.
Words ladder_on(const std::string& database, std::string_view options) {
  return command("ghost-sim ladder --json --listen :0 --bot minimax --opening 3 --move-time 10s " +
                     std::string{options},
                 {"--db", database});
}

struct HistoryCost {
  double start_seconds;
  double kib;
  double fit_seconds;
  double bytes_per_match;
};

HistoryCost cost_of_history(int matches_a_bot) {
  constexpr int bots = 20;
  const TempFolder folder;
  const std::string database = folder.path("ladder.db");
  std::string house = fmt::format("--settled-after {} --idle-rate 0.01", matches_a_bot);
  for (int bot = 1; bot < bots; ++bot) house += " --bot random";
  Process filling{ladder_on(database, house)};
  while (stored_matches(database) < matches_a_bot * bots / 2) std::this_thread::sleep_for(1s);
  filling.signal(SIGTERM);
  const double matches = number_at(json_of(filling.finish()), "/matches");

  std::vector<double> starts;
  double kib = 0;
  for (int repeat = 0; repeat < 7; ++repeat) {
    std::optional<Process> ladder;
    starts.push_back(
        seconds_for([&] { ladder.emplace(ladder_on(database, "")).await_log("listening on "); }));
    kib = status_kib(*ladder, "VmHWM:");
  }

  MadeUpField field{{.bots = bots}, 1};
  field.play_ladder(static_cast<std::uint64_t>(matches));
  std::vector<double> fits(21);
  for (double& fit : fits) fit = seconds_for([&] { sim::rank_bots(*field.tally().snapshot()); });
  show(fmt::format("Start-up after {} matches of {} bots", matches, bots), 1000 * median(starts),
       "ms");
  return {median(starts), kib, median(fits),
          static_cast<double>(std::filesystem::file_size(database)) / matches};
}

void compare_histories() {
  fmt::print("\n");
  const HistoryCost small = cost_of_history(1000);
  const HistoryCost large = cost_of_history(10'000);
  show_at_most("With ten times the history: start-up", large.start_seconds / small.start_seconds,
               1.25, "times");
  show_at_most("  memory", large.kib / small.kib, 1.25, "times");
  show_at_most("  a fit", large.fit_seconds / small.fit_seconds, 1.25, "times");
  show("Disk for a match of two bots with five lives", large.bytes_per_match, "bytes");
}

/// Each of ten groups leaves after 2 to 5 seconds, in the middle of whatever it plays.
void crowd_one_core() {
  constexpr int groups = 10;
  constexpr int group_size = 100;
  constexpr auto span = 30s;
  const TempFolder folder;
  Words pinned = ladder_on(folder.path("ladder.db"), "--reconnect-grace 1s --log-level info");
  pinned[0] = program_file("ghost-sim");
  pinned.insert(pinned.begin(), {"taskset", "-c", std::to_string(sched_getcpu())});
  Process ladder{pinned};
  const std::string address = ladder.await_log("listening on ");

  Counter played = 0;
  Counter logins = 0;
  const auto end = std::chrono::steady_clock::now() + span;
  std::vector<std::jthread> crowd;
  crowd.reserve(groups);
  for (int group = 0; group < groups; ++group) {
    crowd.emplace_back([&, group] {
      for (Random random{derive_seed(group, 0, 0)}; std::chrono::steady_clock::now() < end;) {
        respond(address, group_size, played,
                {.first = std::size_t{group_size} * group, .stay = 2s + 1ms * random.below(3000)});
        logins += group_size;
        std::this_thread::sleep_for(1ms * random.below(2000));
      }
    });
  }
  crowd.clear();
  const double kib = status_kib(ladder, "VmHWM:");
  ladder.signal(SIGTERM);
  const auto summary = json_of(ladder.finish());
  double fewest = 1e9;
  for (const auto& bot : summary.at("bots").as_array()) {
    fewest = std::min(fewest, number_at(bot, "/matches"));
  }
  fmt::print("\n");
  show(fmt::format("Bots that came and went for {} s, with the server on one core", span.count()),
       static_cast<double>(summary.at("bots").as_array().size() - 1), "");
  show("  their logins", static_cast<double>(logins), "");
  show("  matches stored", number_at(summary, "/matches"), "");
  show("  the fewest of any bot", fewest, "");
  show("  99 in 100 of the anchor's replies were read within",
       number_at(summary, "/bots/0/reply_us/p99") / 1000, "ms");
  show("  the server's memory", kib / 1024, "MiB");
}

}  // namespace
}  // namespace ghost::test

int main(int argc, char** argv) {
  using namespace ghost::test;
  const std::string_view only = argc > 1 ? argv[1] : "";
  return run_benchmark([&] {
    if (only.empty() || only == "order") compare_with_round_robin();
    if (only.empty() || only == "intervals") measure_coverage();
    if (only.empty() || only == "history") compare_histories();
    if (only.empty() || only == "crowd") crowd_one_core();
  });
}
