// How often `ghost-sim load --baseline` raises a false alarm, and how often it finds a slowdown.
// An argument sets the number of runs of a bot against itself.
#include <numeric>
#include <thread>

#include "server_sim/load/percentile.hpp"
#include "tests/bench/compiled_line_bot.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

/// A thread for each core. Each sweeps the caches and sleeps by turns, for up to half a second.
class NoisyNeighbour {
 public:
  NoisyNeighbour() {
    for (unsigned core = 0; core < std::thread::hardware_concurrency(); ++core) {
      threads_.emplace_back(disturb, core);
    }
  }

 private:
  static void disturb(const std::stop_token& stop, std::uint64_t seed) {
    using Clock = std::chrono::steady_clock;
    Random random{seed};
    std::vector<std::uint64_t> memory(1U << 20);
    while (!stop.stop_requested()) {
      for (const auto until = Clock::now() + random.below(500) * 1ms; Clock::now() < until;) {
        std::iota(memory.begin(), memory.end(), memory.back());
      }
      std::this_thread::sleep_for(random.below(500) * 1ms);
    }
  }

  std::vector<std::jthread> threads_;
};

boost::json::value load_report(std::string_view options, const Words& more = {}) {
  return json_of(
      run(command(fmt::format("ghost-sim load --concurrency 1 --json {}", options), more)));
}

void bot_against_itself(int runs) {
  std::array<int, sim::compared_percentiles.size()> covered{};
  std::array<std::vector<double>, sim::compared_percentiles.size()> widths;
  for (int seed = 0; seed < runs; ++seed) {
    const auto report =
        load_report(fmt::format("--baseline champion --duration 2s --seed {}", seed));
    for (std::size_t at = 0; at < covered.size(); ++at) {
      const auto& ratio = report.at("comparison").at(sim::compared_percentiles[at].key);
      const double low = number_at(ratio, "/low");
      const double high = number_at(ratio, "/high");
      if (low <= 1 && high >= 1) ++covered[at];
      widths[at].push_back(100 * (std::sqrt(high / low) - 1));
    }
  }
  // A true rate of 95% falls below this in about one set of runs in forty.
  const double least = std::floor(95 - 200 * std::sqrt(0.95 * 0.05 / runs));
  for (std::size_t at = 0; at < covered.size(); ++at) {
    show_at_least(fmt::format("  against itself, the interval of {} includes 1 in",
                              sim::compared_percentiles[at].key),
                  100.0 * covered[at] / runs, least, "%");
    show("    and reaches to either side by", median(widths[at]), "%");
  }
}

/// The slower bot works for a fifth of the other's median round trip before each answer.
void slowdown_of_a_fifth(int runs) {
  const std::string plain = line_bot_command();
  int found = 0;
  std::vector<double> ratios;
  for (int seed = 0; seed < runs; ++seed) {
    const double median_us =
        number_at(load_report("--duration 1s --line-bot", {plain}), "/latency_us/p50");
    const std::string slower = line_bot_command(std::llround(1000 * median_us / 5) * 1ns);
    const auto report = load_report(fmt::format("--duration 10s --seed {}", seed),
                                    {"--line-bot", slower, "--baseline-line-bot", plain});
    if (number_at(report, "/comparison/p50/low") > 1) ++found;
    ratios.push_back(number_at(report, "/comparison/p50/ratio"));
  }
  show_at_least("  a slowdown of 20% is found within 10 s in", 100.0 * found / runs, 90, "%");
  show("    with a ratio of", median(ratios), "times");
}

void measure(std::string_view heading, int runs) {
  fmt::print("{}\n", heading);
  bot_against_itself(runs);
  slowdown_of_a_fifth(std::max(1, runs / 10));
}

}  // namespace
}  // namespace ghost::test

int main(int argc, char** argv) {
  using namespace ghost::test;
  if (argc > 2 && argv[1] == line_bot_flag) return play_as_line_bot(argv[2]);
  return run_benchmark([&] {
    const int runs = argc > 1 ? std::max(1, std::stoi(argv[1])) : 100;
    measure("On the machine as it is", runs);
    const NoisyNeighbour neighbour;
    measure("Beside a noisy neighbour", runs);
  });
}
