// ghost-sim check: tests whether a bot follows the protocol, or replays a stored match to it.
#include <boost/json/value.hpp>

#include "common/store/database.hpp"
#include "common/text/json_text.hpp"
#include "common/text/unicode.hpp"
#include "server_sim/check/checker.hpp"
#include "server_sim/check/replay.hpp"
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
  for (const std::string_view line : split(finding.detail, "\n"))
    fmt::print("{:20}{}\n", "", printable(line));
  std::fflush(stdout);
}

bool has_passed(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, CheckResult::failed, &Finding::result) == 0;
}

boost::json::object findings_json(const std::vector<Finding>& findings) {
  boost::json::array points;
  for (const Finding& finding : findings) {
    points.push_back(boost::json::object{{"point", finding.key},
                                         {"claim", finding.claim},
                                         {"result", to_string(finding.result)},
                                         {"detail", printable(finding.detail)}});
  }
  return {{"version", 1}, {"passed", has_passed(findings)}, {"points", points}};
}

class Check final : public cli::Command {
 public:
  cli::About about() const override {
    return {"check",
            "--line-bot CMD | --bot-command CMD | --bots FOLDER | --listen HOST:PORT [options]",
            "find out what a bot gets wrong about the protocol",
            "Walks one bot through the protocol, and says point by point how it did. The exit "
            "status is 3 if a point failed; advice does not fail a bot. With --replay, it puts a "
            "stored match's positions to the bot, and shows where its answers differ or are "
            "unsafe; the exit status is then 3 if an answer was illegal or missing.",
            {"ghost-sim check --line-bot 'python3 my_bot.py'", "ghost-sim check --bots entries",
             "ghost-sim check --listen 127.0.0.1:4678",
             "ghost-sim check --replay club.db --match 12 --line-bot 'python3 my_bot.py'"}};
  }

  void declare(cli::Options& options) override {
    bots_.declare(options, BotOptions::Count::one_or_folder);
    options.duration("move-time", move_time_, "how long to wait for each answer", 1ms);
    for (const char* rule : {"variant", "alphabet"}) declare_rule(options, find_rule(rule), rules_);
    listening_.declare(options, "wait here for a bot, and start none");
    options.group("Replay");
    options.text("replay", "DB", replay_path_,
                 "ask for the moves of a match in this database, with its move time unless "
                 "--move-time is given");
    options.number("match", match_, 0, max_matches, "the match to replay; the first is 0");
    options.number(
        "seat", seat_, 0, max_players - 1,
        "the seat to replay, from 0; otherwise the one with the bot's name, or else each in turn");
  }

  cli::ExitStatus run(const cli::Context& context) override {
    if (bots_.specs.empty() && !listening_.address) {
      throw InputError{
          "name the bot with --line-bot CMD or --bot-command CMD, or wait for it with --listen "
          "HOST:PORT"};
    }
    cli::set_earlier_logs_aside(bots_.programs.logs, context.log);
    if (context.options.given("replay")) return replay_match(context);
    if (context.options.given("match") || context.options.given("seat")) {
      throw InputError{"--match and --seat need --replay DB"};
    }
    if (!bots_.folders.empty()) return check_entries(context);
    const std::vector<Finding> findings =
        check(bots_.settle_one({rules_}, listening_, 1, context.log), context);
    if (context.json) {
      fmt::print("{}\n", json_text(findings_json(findings)));
    } else {
      fmt::print("\n{} of {} points failed.\n",
                 std::ranges::count(findings, CheckResult::failed, &Finding::result),
                 findings.size());
    }
    return has_passed(findings) ? cli::ExitStatus::done : cli::ExitStatus::not_met;
  }

 private:
  /// What the bot is started for.
  struct Occasion {
    Duration move_time;
    const WordList* words = nullptr;
    std::uint64_t seed = 0;
  };

  /// For a folder, it prints only what is wrong.
  std::vector<Finding> check(const std::vector<BotSpec>& bot, const cli::Context& context) const {
    std::vector<Finding> findings;
    const auto report = [&](const Finding& finding) {
      findings.push_back(finding);
      const bool is_fault =
          finding.result == CheckResult::failed || finding.result == CheckResult::advice;
      if (!context.json && (is_fault || bots_.folders.empty())) print_finding(finding);
    };
    with_bot(bot, context.log, {move_time_}, [&](Checker& checker, const Finding& connects) {
      report(connects);
      if (connects.result == CheckResult::ok) check_bot(checker, rules_, report);
    });
    return findings;
  }

  cli::ExitStatus check_entries(const cli::Context& context) const {
    const std::vector<BotSpec> bots = bots_.settle({rules_}, context.log);
    boost::json::array entries;
    std::size_t passed = 0;
    for (const BotSpec& bot : bots) {
      if (!context.json) fmt::print("== {}\n", printable(bot.source()));
      const std::vector<Finding> findings = check({bot}, context);
      if (has_passed(findings)) ++passed;
      if (has_passed(findings) && !context.json) fmt::print("ok\n");
      boost::json::object& entry = entries.emplace_back(findings_json(findings)).as_object();
      entry["name"] = bot.name;
      entry["source"] = printable(bot.source());
    }
    if (context.json) {
      fmt::print("{}\n",
                 json_text(boost::json::object{
                     {"version", 1}, {"passed", passed == bots.size()}, {"entries", entries}}));
    } else {
      fmt::print("\n{} of {} entries passed.\n", passed, bots.size());
    }
    return passed == bots.size() ? cli::ExitStatus::done : cli::ExitStatus::not_met;
  }

  cli::ExitStatus replay_match(const cli::Context& context) const {
    Replay replay = load_replay(context.options);
    const TournamentPlan& plan = replay.plan();
    const Occasion occasion{context.options.given("move-time") ? move_time_ : plan.move_time,
                            &replay.words(), plan.seed};
    const std::vector<BotSpec> bot = bots_.settle_one({plan.rules}, listening_, 1, context.log);
    // A bot that crashes or hangs is started again, or else has a moment to connect again.
    while (!replay.is_over()) {
      with_bot(bot, context.log, occasion, [&](Checker& checker, const Finding& connects) {
        if (connects.result != CheckResult::ok) return replay.stop(connects.detail);
        replay.run(checker, start_time());
        while (listening_.address && !replay.is_over()) {
          if (!checker.connection().await_connection(5s))
            return replay.stop("it did not connect again");
          replay.run(checker, start_time());
        }
      });
    }
    fmt::print("{}", context.json ? json_text(replay_json(replay)) + '\n' : replay_text(replay));
    return replay.passed() ? cli::ExitStatus::done : cli::ExitStatus::not_met;
  }

  Replay load_replay(const cli::Options& options) const {
    if (!options.given("match")) throw InputError{"--replay", "needs --match N"};
    if (options.given("variant") || options.given("alphabet")) {
      throw InputError{"--replay", "takes the variant and the alphabet from the database"};
    }
    const Database database{replay_path_, Sqlite::Access::read};
    if (database.is_blank()) throw InputError{replay_path_, "holds no tournament yet"};
    std::optional<MatchRecord> match = database.match(match_);
    if (!match) throw InputError{replay_path_, fmt::format("has no finished match {}", match_)};
    const int seats = database.plan().rules.players;
    if (seat_ >= seats) {
      throw InputError{"--seat", fmt::format("this match has the seats 0 to {}", seats - 1)};
    }
    return {database.plan(), database.words(), std::move(*match),
            seat_ < 0 ? std::nullopt : std::optional{static_cast<Seat>(seat_)}};
  }

  /// Starts the bot or waits for it, and calls `use` with the finding on whether it connected.
  void with_bot(const std::vector<BotSpec>& bots, const cli::Log& log, const Occasion& occasion,
                const std::function<void(Checker&, const Finding&)>& use) const {
    net::EventLoop loop;
    std::optional<BotProcesses> processes;
    if (bots.empty()) {
      listening_.listen(loop, log);
    } else {
      processes.emplace(bots,
                        LaunchSettings{.server = listen_on_loopback(loop, log),
                                       .programs = bots_.programs,
                                       .referees_words = occasion.words,
                                       .seed = occasion.seed,
                                       .once = false,
                                       .appends_to_logs = true},
                        log);
    }
    const auto ending = [&]() -> std::optional<std::string> {
      if (!processes) return std::nullopt;
      if (!bots.front().problem.empty()) return bots.front().problem;
      const std::optional<std::string> how = processes->ending(0);
      return how ? std::optional{*how + processes->last_output(0)} : std::nullopt;
    };
    const bool is_line_bot = processes && bots.front().is_line_bot;
    ScriptedConnection connection{
        {[&loop](net::Endpoint& self) { loop.step(self); }, net::Clock::now, ending, is_line_bot}};
    Checker checker{connection,
                    processes ? processes->authenticator() : listening_.authenticator(log),
                    occasion.move_time};

    // A line bot's program is started only once there are words for it.
    if (is_line_bot) checker.set_start_time(start_time());

    Finding connects{"connect", is_line_bot ? "can be started" : "connects to GHOST_SERVER"};
    const bool has_limit = processes || bots_.programs.start_time > 0s;
    if (!connection.await_connection(has_limit ? start_time() : Duration::max())) {
      connects.result = CheckResult::failed;
      connects.detail = "it " + ending().value_or("had not connected after --start-time");
    }
    use(checker, connects);
  }

  Duration start_time() const {
    return bots_.programs.start_time > 0s ? bots_.programs.start_time : 20s;
  }

  BotOptions bots_;
  ListenOptions listening_;
  Duration move_time_ = 2s;
  Rules rules_;
  std::string replay_path_;
  std::uint64_t match_ = UINT64_MAX;
  int seat_ = -1;
};

}  // namespace

std::unique_ptr<cli::Command> check_command() {
  return std::make_unique<Check>();
}

}  // namespace ghost::sim
