// The bot's reply times and rate, each beside a reference that is measured in turn with it.
#include <thread>

#include "server_sim/check/checker.hpp"
#include "server_sim/stats/histogram.hpp"
#include "tests/bench/compiled_line_bot.hpp"
#include "tests/bench/responders.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

using namespace std::chrono_literals;

constexpr int repeats = 9;

boost::json::value load(std::string_view options) {
  auto report =
      json_of(run(command(fmt::format("ghost-sim load --duration 1s --json {}", options))));
  if (number_at(report, "/illegal") + number_at(report, "/timed_out") > 0) {
    throw std::runtime_error{"the bot failed some requests"};
  }
  return report;
}

/// In microseconds.
double sockperf_round_trip() {
  const auto free_port = net::EventLoop{net::EventLoop::Signals::leave}.listen({}, {}, {}).port;
  const std::string where = fmt::format("--tcp --ip 127.0.0.1 --port {}", free_port);
  Process server{{"sh", "-c", "exec stdbuf -oL sockperf server " + where + " >&2"}};
  server.await_log("to block on socket");
  const std::string report = run(command("sockperf ping-pong --full-rtt --time 1 " + where)).out;
  constexpr std::string_view label = "percentile 50.000 =";
  return std::stod(report.substr(report.find(label) + label.size()));
}

/// The medians of several runs, each of which times the bot and then the floor.
struct RoundTrips {
  std::vector<double> bot;
  std::vector<double> echo;
  std::vector<double> ratio;

  void measure(std::string_view options) {
    const auto report = load(options);
    bot.push_back(number_at(report, "/latency_us/p50"));
    echo.push_back(number_at(report, "/floor_us/p50"));
    ratio.push_back(bot.back() / echo.back());
  }
};

void round_trips() {
  std::vector<double> sockperf;
  RoundTrips sleeping;
  RoundTrips polling;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    sockperf.push_back(sockperf_round_trip());
    sleeping.measure("--concurrency 1 --floor");
    polling.measure("--concurrency 1 --floor --busy-poll");
  }
  show("Round trip: the bot", median(sleeping.bot), "µs");
  show("  sockperf", median(sockperf), "µs");
  show_at_most("    the bot against it", median(sleeping.bot) / median(sockperf), 1.10, "times");
  show("  a bare echo", median(sleeping.echo), "µs");
  show_at_most("    the bot against it", median(sleeping.ratio), 1.10, "times");
  show("Round trip: the bot with --busy-poll", median(polling.bot), "µs");
  show("  a polling echo", median(polling.echo), "µs");
  show_at_most("    the bot against it", median(polling.ratio), 1.10, "times");
}

void line_bot_round_trips() {
  const Words line_bot = command("ghost-sim load --concurrency 1 --duration 1s --json --line-bot",
                                 {line_bot_command()});
  std::vector<double> ours;
  std::vector<double> through_lines;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    ours.push_back(number_at(load("--concurrency 1"), "/latency_us/p50"));
    through_lines.push_back(number_at(json_of(run(line_bot)), "/latency_us/p50"));
  }
  show("Round trip: a compiled line bot", median(through_lines), "µs");
  show_at_most("    against our bot", median(through_lines) / median(ours), 2, "times");
}

void throughput() {
  std::vector<double> bot;
  std::vector<double> empty;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    bot.push_back(number_at(load("--concurrency 1024 --warm-up 500ms"), "/achieved_rate"));
    Process generator{
        command("ghost-sim load --duration 1s --json --concurrency 1024 --listen :0")};
    Counter matches_played = 0;
    respond(generator.await_log("listening on "), 1, matches_played);
    empty.push_back(number_at(json_of(generator.finish()), "/achieved_rate"));
  }
  show_at_least("Checked moves on one connection", median(bot), 1'000'000, "/s");
  show("  an empty responder", median(empty), "/s");
  show_at_least("    the bot against it", median(bot) / median(empty), 0.85, "times");
}

void show_undisturbed(std::string_view what, double quiet, double busy) {
  show(what, quiet, "µs");
  show_at_most("  while it works", busy, std::round(std::max(2 * quiet, quiet + 1000)), "µs");
}

void moves_beside_cipher_jobs() {
  std::vector<double> quiet;
  std::vector<double> busy;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    // With no warm-up, the first job also indexes the dictionary.
    const std::string paced =
        "--rate 5000 --warm-up 0s --cipher-key any --cipher-candidates dictionary";
    quiet.push_back(number_at(load(paced), "/kinds/move/latency_us/p99"));
    busy.push_back(
        number_at(load(paced + " --mix move=70,cipher=30"), "/kinds/move/latency_us/p99"));
  }
  show_undisturbed("Moves' p99 without cipher jobs", median(quiet), median(busy));
}

/// No move is asked of a bot that is not ready, so pings stand in: the same thread answers them.
void pings_beside_a_dictionary_build() {
  net::EventLoop loop{net::EventLoop::Signals::leave};
  const std::string address = loop.listen({}, {}, {}).to_string();
  const TempFolder folder;
  const Process bot{command("ghost-bot play --server " + address,
                            {"--words", folder.write("words", made_up_words(600'000))})};
  sim::ScriptedConnection connection{{[&loop](net::Endpoint& self) { loop.step(self); },
                                      net::Clock::now, [] { return std::nullopt; }}};
  sim::Checker checker{connection, {}, 1min};
  connection.await_connection(1min);
  checker.choose_tournament({}, WordList{{"ghost"}});
  checker.greet();
  const auto ping = [&](sim::Histogram& times) {
    v1::ServerMessage message;
    message.mutable_ping();
    connection.pause(1ms);
    const net::Time sent = net::Clock::now();
    connection.send(message);
    connection.await(v1::BotMessage::kPong, 1min);
    times.record(net::Clock::now() - sent);
  };
  sim::Histogram quiet;
  sim::Histogram busy;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    // Other rules each time, so that it builds again.
    connection.send(
        sim::DictionaryProvider{{.lives = 1 + repeat, .disclosure = Disclosure::withheld}, {}, 1s}
            .tournament_start());
    try {
      while (true) ping(busy);
    } catch (
        const sim::CheckFailure&) {  // Ready came in place of the Pong, which is still on its way
      connection.await(v1::BotMessage::kPong, 1min);
    }
    while (quiet.count() < busy.count()) ping(quiet);
  }
  const auto p99 = [](const sim::Histogram& times) {
    return static_cast<double>(times.percentile(99) / 1us);
  };
  show_undisturbed("Pings' p99 without a dictionary build", p99(quiet), p99(busy));
}

void idle_bot() {
  const TempFolder folder;
  Process server{command("ghost-sim serve --listen :0", {"--db", folder.path("results.db")})};
  const Process bot{command("ghost-bot play --server " + server.await_log("listening on "))};
  server.await_log("is ready");
  clockid_t clock{};
  clock_getcpuclockid(bot.pid(), &clock);
  const auto seconds_used = [clock] {
    timespec used{};
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
  };
  const double before = seconds_used();
  std::this_thread::sleep_for(7s);
  show_at_most("An idle bot's share of a core", 100 * (seconds_used() - before) / 7, 1, "%");
}

}  // namespace
}  // namespace ghost::test

int main(int argc, char** argv) {
  using namespace ghost::test;
  if (argc > 2 && argv[1] == line_bot_flag) return play_as_line_bot(argv[2]);
  return run_benchmark([] {
    round_trips();
    line_bot_round_trips();
    throughput();
    moves_beside_cipher_jobs();
    pings_beside_a_dictionary_build();
    idle_bot();
  });
}
