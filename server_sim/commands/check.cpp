// ghost-sim check: tests whether a bot follows the protocol.
#include <boost/json/serialize.hpp>

#include "server_sim/check/checker.hpp"
#include "server_sim/commands/commands.hpp"
#include "server_sim/launch/bot_processes.hpp"
#include "server_sim/options/bot_options.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::string_view to_string(CheckResult result) {
  constexpr std::array names{"ok", "advice", "failed", "skipped"};
  return names[static_cast<int>(result)];
}

void print_finding(const Finding& finding) {
  fmt::print("{:<8} {:<10} {}\n",
             finding.result == CheckResult::failed ? "FAILED" : to_string(finding.result),
             finding.key, finding.claim);
  if (!finding.detail.empty()) fmt::print("{:20}{}\n", "", printable(finding.detail));
  std::fflush(stdout);
}

void print_json(const std::vector<Finding>& findings, bool passed) {
  boost::json::array points;
  for (const Finding& finding : findings) {
    points.push_back(boost::json::object{{"point", finding.key},
                                         {"claim", finding.claim},
                                         {"result", to_string(finding.result)},
                                         {"detail", printable(finding.detail)}});
  }
  const boost::json::object report{{"version", 1}, {"passed", passed}, {"points", points}};
  fmt::print("{}\n", boost::json::serialize(report));
}

class Check final : public cli::Command {
 public:
  cli::About about() const override {
    return {"check",
            "--line-bot CMD | --bot-command CMD | --listen HOST:PORT [options]",
            "find out what a bot gets wrong about the protocol",
            "Walks one bot through the protocol, and says point by point how it did. The exit "
            "status is 3 if a point failed; advice does not fail a bot.",
            {"ghost-sim check --bot-command 'python3 my_bot.py'",
             "ghost-sim check --listen 127.0.0.1:4678"}};
  }

  void declare(cli::Options& options) override {
    bots_.declare(options, false);
    options.duration("move-time", move_time_, "how long to wait for each answer", 1ms);
    listening_.declare(options, "wait here for a bot, and start none");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    if (bots_.specs.empty() && !listening_.address) {
      throw InputError{
          "name the bot with --line-bot CMD or --bot-command CMD, or wait for it with --listen "
          "HOST:PORT"};
    }
    std::vector<Finding> findings;
    check(context.log, [&](const Finding& finding) {
      findings.push_back(finding);
      if (!context.json) print_finding(finding);
    });
    const auto failures = std::ranges::count(findings, CheckResult::failed, &Finding::result);
    if (context.json) {
      print_json(findings, failures == 0);
    } else {
      fmt::print("\n{} of {} points failed.\n", failures, findings.size());
    }
    return failures == 0 ? cli::ExitStatus::done : cli::ExitStatus::not_met;
  }

 private:
  void check(const cli::Log& log, const std::function<void(const Finding&)>& report) const {
    const std::vector<BotSpec> bots = bots_.settle_one({}, listening_, 1, log);
    net::EventLoop loop;
    std::optional<BotProcesses> processes;
    if (bots.empty()) {
      listening_.listen(loop, log);
    } else {
      processes.emplace(
          bots,
          LaunchSettings{
              .server = listen_on_loopback(loop, log), .programs = bots_.programs, .once = false},
          log);
    }
    const auto ending = [&] { return processes ? processes->ending(0) : std::nullopt; };
    ScriptedConnection connection{
        {[&loop](net::Endpoint& self) { loop.step(self); }, net::Clock::now, ending}};
    Checker checker{connection, processes ? processes->authenticator() : listening_.authenticator(),
                    move_time_};

    Finding connects{"connect", "connects to GHOST_SERVER"};
    if (!connection.await_connection(processes ? start_time() : Duration::max())) {
      connects.result = CheckResult::failed;
      connects.detail = "it " + ending().value_or("had not connected after --start-time");
    }
    report(connects);
    if (connects.result == CheckResult::ok) check_bot(checker, report);
  }

  Duration start_time() const {
    return bots_.programs.start_time > 0s ? bots_.programs.start_time : 20s;
  }

  BotOptions bots_;
  ListenOptions listening_;
  Duration move_time_ = 2s;
};

}  // namespace

std::unique_ptr<cli::Command> check_command() {
  return std::make_unique<Check>();
}

}  // namespace ghost::sim
