#include "server_sim/launch/bot_processes.hpp"

#include <filesystem>

#include "common/net/crypto.hpp"
#include "common/text/duration.hpp"
#include "engine/text/strings.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

std::string our_bot_program() {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("ghost-bot");
  if (std::filesystem::exists(program)) return program;
  throw std::runtime_error{
      fmt::format("{} is missing; it belongs beside ghost-sim", program.string())};
}

process::ProcessSpec spec_of(const BotSpec& bot, const LaunchSettings& launch,
                             const cli::Log& log) {
  if (!bot.command.empty()) {
    // The shell is the child that we wait for. With a trap, SIGTERM ends it only after the bot.
    return {.command = {"/bin/sh", "-c", "trap exit TERM; " + bot.command}, .shows_output = true};
  }

  const KnownShare known = bot.known_share(launch.seed);
  process::ProcessSpec spec{
      .command = {our_bot_program(), "play", "--strategy=" + bot.strategy,
                  fmt::format("--knows={}", known.share),
                  fmt::format("--knows-seed={}", known.seed),
                  "--delay=" + format_duration(bot.delay),
                  log.level() == cli::Level::debug ? "--log-level=debug" : "--log-level=error"},
      .is_interactive = bot.is_human()};
  if (log.format() == cli::LogFormat::json) spec.command.emplace_back("--log-format=json");
  if (!bot.words.empty()) spec.command.push_back("--words=" + bot.words);
  if (launch.once) spec.command.emplace_back("--once");
  if (bot.keeps_names) spec.command.emplace_back("--keep-names");
  if (launch.busy_poll) spec.command.emplace_back("--busy-poll");
  return spec;
}

}  // namespace

BotProcesses::BotProcesses(std::vector<BotSpec> bots, const LaunchSettings& launch,
                           const cli::Log& log)
    : bots_{std::move(bots)}, log_{&log}, end_logged_(bots_.size()) {
  for (const BotSpec& bot : bots_) {
    invitations_.push_back({bot.name, net::random_secret()});
    process::ProcessSpec spec = spec_of(bot, launch, log);
    spec.environment = {"GHOST_SERVER=" + launch.server.to_string(), "GHOST_NAME=" + bot.name,
                        "GHOST_TOKEN=" + invitations_.back().token};
    children_.start(spec);
  }
}

void BotProcesses::check_start() const {
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    if (const auto ending = children_.ending(bot)) {
      throw std::runtime_error{fmt::format("the bot {} ({}) {} before it could play",
                                           bots_[bot].name, quote(bots_[bot].origin()), *ending)};
    }
  }
  if (std::chrono::steady_clock::now() - started_ > proto::ready_time) {
    throw std::runtime_error{fmt::format(
        "not all bots were ready within {}; each must connect to $GHOST_SERVER with $GHOST_TOKEN",
        format_duration(proto::ready_time))};
  }
}

std::vector<BotId> BotProcesses::ended() {
  std::vector<BotId> ended;
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    const auto ending = children_.ending(bot);
    if (!ending) continue;
    ended.push_back(static_cast<BotId>(bot));
    if (!end_logged_[bot]) log_->warning("the bot {} {}", bots_[bot].name, *ending);
    end_logged_[bot] = true;
  }
  return ended;
}

}  // namespace ghost::sim
