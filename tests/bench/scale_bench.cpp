// What matches, bots and words cost in time and memory, and how that grows with ten times as many.
#include <csignal>
#include <future>
#include <thread>

#include <sys/resource.h>

#include "tests/bench/costs.hpp"
#include "tests/bench/responders.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

void show_growth(std::string_view things, const Cost& few, const Cost& many) {
  show_at_most(fmt::format("  ten times the {}: time", things), many.seconds / few.seconds, 12,
               "times");
  show_at_most(fmt::format("  ten times the {}: memory", things), many.kib / few.kib, 12, "times");
}

void matches_over_tcp() {
  const std::string line =
      "ghost-sim run --bot champion --bot minimax --rounds 1 --opening 2 --matches ";
  const auto [few, many] = compare(command(line + "10000"), command(line + "100000"), 3);
  show_at_most("10,000 one-round matches over TCP", few.seconds, 10, "s");
  show_at_most("  the largest of the three programs", few.kib / 1024, 100, "MiB");
  show_growth("matches", few, many);
}

void direct_rounds() {
  constexpr int rounds = 5'000'000;
  const std::string line = fmt::format(
      "ghost-sim run --bot minimax --bot minimax --transport direct --rounds 1 --matches {} "
      "--concurrency ",
      rounds);
  const auto play_on = [&](const char* cores) { return cost_of(command(line + cores)).seconds; };
  std::vector<double> one;
  std::vector<double> two;
  std::vector<double> apart;
  for (int repeat = 0; repeat < 7; ++repeat) {
    one.push_back(play_on("1"));
    two.push_back(play_on("2"));
    auto other = std::async(std::launch::async, play_on, "1");
    const double own = play_on("1");
    apart.push_back((own + other.get()) / 2);
  }
  show_at_least("Direct rounds of minimax on one core", rounds / median(one), 1'000'000, "/s");
  show("  on two", median(one) / median(two), "times");
  show("  two programs that share nothing", 2 * median(one) / median(apart), "times");
  show_at_least("  two cores against two programs", median(apart) / 2 / median(two), 0.95, "times");
}

void analysis() {
  const TempFolder folder;
  const auto on_words = [&](std::size_t count) {
    return command("ghost-bot analyze --words",
                   {folder.write(std::to_string(count), made_up_words(count))});
  };
  const auto [few, many] = compare(on_words(60'000), on_words(600'000), 7);
  show("Analyzing 60,000 words", 1000 * few.seconds, "ms");
  show_growth("words", few, many);
}

double bot_kib_with(int live_matches) {
  Process generator{command(fmt::format(
      "ghost-sim load --listen :0 --duration 3s --json --concurrency {}", live_matches))};
  const Process bot{command("ghost-bot play --server " + generator.await_log("listening on "))};
  if (number_at(json_of(generator.finish()), "/timed_out") > 0)
    throw std::runtime_error{"requests timed out"};
  return status_kib(bot, "VmHWM:");
}

void live_matches() {
  show_at_most("Each of 100,000 live matches in one bot",
               (bot_kib_with(100'000) - bot_kib_with(1)) / 100'000, 1, "KiB");
}

/// Its `seconds` are the time in which as many matches end as there are bots.
Cost cost_of_crowd(std::size_t bots, double& forfeits) {
  const TempFolder folder;
  // Every bot is in two matches at all times.
  Process server{command(fmt::format("ghost-sim serve --listen :0 --json --entrants {0} "
                                     "--concurrency {0} --matches 1 --rounds 1",
                                     bots),
                         {"--db", folder.path("results.db")})};
  Counter played = 0;
  auto crowd = std::async(std::launch::async, respond, server.await_log("listening on "), bots,
                          std::ref(played), ResponderSettings{});
  server.await_log("playing");
  // At first all matches are under way and none is over, and with more bots that lasts longer.
  std::this_thread::sleep_for(3s);
  const std::uint64_t played_before = played;
  const double seconds = seconds_for([] { std::this_thread::sleep_for(7s); });
  const auto matches = static_cast<double>(played - played_before) / 2;
  const double kib = status_kib(server, "VmHWM:");
  server.signal(SIGINT);
  const auto results = json_of(server.finish());
  crowd.get();
  for (const auto& bot : results.at("bots").as_array()) {
    if (number_at(bot, "/matches") == 0) throw std::runtime_error{"a bot did not play"};
    forfeits += number_at(bot, "/forfeits");
  }
  return {seconds / matches * static_cast<double>(bots), kib};
}

void crowds() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  double forfeits = 0;
  const auto [few, many] = alternate([&] { return cost_of_crowd(1000, forfeits); },
                                     [&] { return cost_of_crowd(10'000, forfeits); }, 5);
  show_at_most("10,000 bots playing on one server: all its memory, for each", many.kib / 10'000, 32,
               "KiB");
  show_at_most("  forfeits", forfeits, 0, "");
  show_growth("connections", few, many);
}

}  // namespace
}  // namespace ghost::test

int main() {
  using namespace ghost::test;
  return run_benchmark([] {
    matches_over_tcp();
    direct_rounds();
    analysis();
    live_matches();
    crowds();
  });
}
