// ghost-sim load: measures how quickly a bot replies.
#include <boost/json/value.hpp>

#include "common/cli/progress.hpp"
#include "common/process/stop_signal.hpp"
#include "common/text/duration.hpp"
#include "common/text/json_text.hpp"
#include "common/text/output_file.hpp"
#include "proto/convert.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/load/load_report.hpp"
#include "server_sim/load/load_test_group.hpp"
#include "server_sim/load/request_log.hpp"
#include "server_sim/lobby/fixed_field.hpp"
#include "server_sim/options/bot_options.hpp"
#include "server_sim/options/listen_options.hpp"
#include "server_sim/options/load_options.hpp"
#include "server_sim/web/html.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

void require_cipher_feature(std::span<Client* const> clients, cipher::KeyKind key) {
  for (const Client* client : clients) {
    if (client->features.contains(proto::feature_for(key))) continue;
    throw InputError{"--mix",
                     fmt::format("{} does not take these cipher jobs", quote(client->name))};
  }
}

class Load final : public cli::Command {
 public:
  cli::About about() const override {
    return {
        "load",
        "[--bot SPEC | --line-bot CMD | --bot-command CMD | --listen HOST:PORT] [options]",
        "measure how quickly a bot replies",
        "Plays real matches against one bot, checks every reply, and reports the latencies. "
        "With --rate, requests are due on a fixed schedule, and latency counts from when each "
        "was due. Without it, the rate is one that the bot can hold. With only --concurrency, each "
        "match waits for its reply. "
        "The default bot is ours. With a baseline, a second bot gets the same load in "
        "alternating slices of the time, and the report says which is faster.",
        {"ghost-sim load --floor", "ghost-sim load --rate 1000..200000 --html ramp.html",
         "ghost-sim load --rate 20000 --threshold 'p99<2ms'",
         "ghost-sim load --bot-command ./new --baseline-command ./old --threshold 'ratio.p50<1.2'",
         "ghost-sim load --bot-command 'python3 my_bot.py' --sweep 5ms --html sweep.html"},
        /*runs_long=*/false,
        {"line-bot", "bot-command", "rate", "duration", "threshold", "html"}};
  }

  void declare(cli::Options& options) override {
    bots_.declare(options, BotOptions::Count::one, /*takes_baseline=*/true);
    load_.declare(options);
    game_.declare(options);
    listening_.declare(options, "wait here for a bot, and start none");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    load_.settle(context.options, !bots_.baselines.empty());
    const std::vector<BotSpec> bots =
        bots_.settle_one(game_, listening_, load_.connections, context.log);
    LoadReport report{.connections = load_.connections,
                      .sweep_p99 = load_.settings.sweep_p99,
                      .thresholds = load_.thresholds};
    std::optional<RequestLog> requests;
    if (!load_.requests.empty()) load_.settings.requests = &requests.emplace(load_.requests);
    const MessageSizes sizes = measure(bots, context.log, report);
    if (load_.floor && report.is_complete) {
      process::stop_on_signals();  // a signal then only cuts the floor measurement short
      Pace pace = report.stage().pace();
      pace.warm_up = std::min<Duration>(pace.warm_up, 1s);
      pace.duration = std::min<Duration>(pace.duration, 5s);
      pace.slices = {};
      report.floor = measure_floor(pace, sizes, load_.waiting(), bots_waiting(bots));
    }

    fmt::print("{}", context.json ? json_text(report_json(report)) + '\n' : report_text(report));
    if (requests) requests->write_csv();
    if (!load_.hgrm.empty()) replace_file(load_.hgrm, report.stage().total().latency.hgrm());
    if (!load_.html.empty()) replace_file(load_.html, html_of(Page::load, page_json(report)));
    if (!report.is_complete) return cli::ExitStatus::failed;
    const std::optional<std::string> failure = report.failure();
    if (failure) context.log.error("{}", *failure);
    if (!report.passes()) return cli::ExitStatus::not_met;
    return failure ? cli::ExitStatus::failed : cli::ExitStatus::done;
  }

 private:
  /// A third-party bot is assumed to wait for messages in the same way as the load generator.
  net::Waiting bots_waiting(const std::vector<BotSpec>& bots) const {
    const bool is_ours = !bots.empty() && !bots.front().strategy.empty();
    return is_ours && !load_.busy_poll ? net::Waiting::adaptive : load_.waiting();
  }

  /// Without --start-time, it waits as long as it takes for someone to start the bot.
  void require_connection(Duration waited) const {
    const Duration longest = bots_.programs.start_time;
    if (longest == 0s || waited < longest) return;
    throw std::runtime_error{
        fmt::format("{} connect and get ready within {} (see --start-time)",
                    load_.connections == 1 ? "the bot did not" : "not all bots could",
                    format_duration(longest))};
  }

  MessageSizes measure(const std::vector<BotSpec>& bots, const cli::Log& log, LoadReport& report) {
    const LoadSettings& settings = load_.settings;
    const WordList words = game_.words.read(log, game_.rules.alphabet).words;
    const Game game{game_.rules, words, game_.house_words.read(game_.rules.alphabet)};
    const CipherJobSet jobs{make_jobs(load_.ciphers, words, settings.seed), words};

    net::EventLoop loop;
    std::optional<BotProcesses> processes;
    if (bots.empty()) {
      listening_.listen(loop, log);
    } else {
      processes.emplace(bots,
                        LaunchSettings{listen_on_loopback(loop, log), bots_.programs, &words,
                                       settings.seed, load_.busy_poll},
                        log);
    }
    std::unique_ptr<LoadTestGroup> test;
    const auto begin = [&](std::span<Client* const> clients) -> Activity& {
      if (settings.ciphers > 0) require_cipher_feature(clients, load_.ciphers.key);
      report.title = clients.front()->name;
      if (clients.size() > load_.connections)
        report.baseline_title = clients[load_.connections]->name;
      log.info("measuring {}", report.title);
      test = std::make_unique<LoadTestGroup>(settings, game, jobs, clients, net::Clock::now);
      return *test;
    };
    const LobbySettings lobby{
        processes ? processes->authenticator() : listening_.authenticator(log),
        proto::default_silence_limit + settings.move_time,
        std::max<Duration>(bots_.programs.start_time, proto::ready_time)};
    FixedField field{{std::max(load_.connections, bots.size()), lobby},
                     {game_.rules, words, settings.move_time},
                     begin,
                     log};

    cli::Progress progress{log.format() == cli::LogFormat::text};
    loop.every(250ms, [&, started = loop.now()](Time now) {
      if (processes && !test) processes->require_start(now - started);
      if (!processes && !test) require_connection(now - started);
      if (!test || test->finished() || test->bot().stages().empty()) return;
      if (progress.due()) progress.show(live_line(test->bot().stages().back()));
      if (processes && processes->report_any_ending()) field.lobby().on_stop_request(now);
    });
    loop.run(field.lobby(), load_.waiting());
    if (!test || test->bot().stages().empty())
      throw std::runtime_error{"stopped before the test began"};
    report.is_complete = test->is_complete();
    test->cut_short(loop.now());
    report.stages = test->bot().stages();
    if (test->baseline() != nullptr) report.baseline = test->baseline()->stages().back();
    if (processes) processes->wind_down(200ms);
    return test->bot().message_sizes();
  }

  BotOptions bots_;
  LoadOptions load_;
  GameOptions game_;
  ListenOptions listening_;
};

}  // namespace

std::unique_ptr<cli::Command> load_command() {
  return std::make_unique<Load>();
}

}  // namespace ghost::sim
