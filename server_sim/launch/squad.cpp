#include "server_sim/launch/squad.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "cli/duration.hpp"
#include "engine/text/strings.hpp"
#include "proto/crypto.hpp"
#include "server_sim/lobby/visit.hpp"

namespace ghost::sim {
namespace {

std::string our_bot_program() {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("ghost-bot");
  if (std::filesystem::exists(program)) return program;
  throw std::runtime_error{
      fmt::format("{} is missing; it belongs beside ghost-sim", program.string())};
}

Launch launch_of(const BotSpec& bot, const Briefing& briefing, const cli::Log& log) {
  if (!bot.command.empty()) {
    // The shell is the child that we wait for. With a trap, SIGTERM ends it only after the bot.
    return {.command = {"/bin/sh", "-c", "trap exit TERM; " + bot.command}, .shows_output = true};
  }

  const KnownShare known = bot.known_share(briefing.seed);
  Launch launch{
      .command = {our_bot_program(), "play", "--strategy=" + bot.strategy,
                  fmt::format("--knows={}", known.share),
                  fmt::format("--knows-seed={}", known.seed),
                  "--delay=" + cli::format_duration(bot.delay),
                  log.level() == cli::Level::debug ? "--log-level=debug" : "--log-level=error"},
      .is_interactive = bot.is_human()};
  if (log.format() == cli::LogFormat::json) launch.command.emplace_back("--log-format=json");
  if (!bot.words.empty()) launch.command.push_back("--words=" + bot.words);
  if (briefing.once) launch.command.emplace_back("--once");
  if (bot.keeps_names) launch.command.emplace_back("--keep-names");
  if (briefing.busy_poll) launch.command.emplace_back("--busy-poll");
  return launch;
}

}  // namespace

Squad::Squad(std::vector<BotSpec> bots, const Briefing& briefing, const cli::Log& log)
    : bots_{std::move(bots)}, log_{&log}, mourned_(bots_.size()) {
  for (const BotSpec& bot : bots_) {
    invitations_.push_back({bot.name, proto::random_secret()});
    Launch launch = launch_of(bot, briefing, log);
    launch.environment = {"GHOST_SERVER=" + briefing.server.to_string(), "GHOST_NAME=" + bot.name,
                          "GHOST_TOKEN=" + invitations_.back().token};
    children_.start(launch);
  }
}

void Squad::check_start() const {
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    if (const auto ending = children_.ending(bot)) {
      throw std::runtime_error{fmt::format("the bot {} ({}) {} before it could play",
                                           bots_[bot].name, quote(bots_[bot].origin()), *ending)};
    }
  }
  if (std::chrono::steady_clock::now() - started_ > ready_time) {
    throw std::runtime_error{fmt::format(
        "not all bots were ready within {}; each must connect to $GHOST_SERVER with $GHOST_TOKEN",
        cli::format_duration(ready_time))};
  }
}

std::vector<BotId> Squad::ended() {
  std::vector<BotId> ended;
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    const auto ending = children_.ending(bot);
    if (!ending) continue;
    ended.push_back(static_cast<BotId>(bot));
    if (!mourned_[bot]) log_->warning("the bot {} {}", bots_[bot].name, *ending);
    mourned_[bot] = true;
  }
  return ended;
}

}  // namespace ghost::sim
