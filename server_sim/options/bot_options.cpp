#include "server_sim/options/bot_options.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "common/cli/strategies.hpp"
#include "common/net/crypto.hpp"
#include "engine/strategy/catalog.hpp"

namespace ghost::sim {
namespace {

/// Reading the lists here reports a bad one to the user before any bot is started with it.
void hash_lists(std::span<BotSpec> bots, bool keep_names, const cli::Log& log) {
  std::map<std::string, std::string> hash_by_path;
  for (BotSpec& bot : bots) {
    if (bot.words.empty()) continue;
    std::string& hash = hash_by_path[bot.words];
    if (hash.empty()) {
      const WordFile own = cli::WordOptions{bot.words, keep_names}.read(log);
      hash = net::to_hex(net::sha256(own.words.text()));
    }
    bot.words_hash = hash;
  }
}

void settle_words(BotSpec& bot, const GameOptions& game, const cli::Log& log) {
  bot.keeps_names = game.words.keep_names;
  if (game.rules.disclosure == Disclosure::open) {
    if (!bot.words.empty()) log.warning("words= has no effect without --dictionary private");
    bot.words = bot.words_hash = "";
    return;
  }
  if (bot.words.empty()) bot.words = game.words.path;
  if (bot.words == "-" || std::filesystem::is_other(bot.words)) {
    throw InputError{bot.words,
                     "can be read only once, and with --dictionary private each bot reads it too; "
                     "save it in a file"};
  }
}

}  // namespace

void BotOptions::declare(cli::Options& options, bool repeatable) {
  options.group("Bots");
  options
      .add({"bot", "SPEC",
            fmt::format("one of our bots: {}, where the strategy is one of {}", spec_form,
                        cli::list_strategies()),
            "", [this](auto text) { specs.push_back(BotSpec::parse(text)); }})
      .repeatable = repeatable;
  options
      .add({"bot-command", "CMD",
            "a shell command that starts a bot, which finds GHOST_SERVER, GHOST_NAME and "
            "GHOST_TOKEN in its environment",
            "",
            [this](auto text) {
              if (trim(text).empty()) throw InputError{"the command is empty"};
              commands.emplace_back(text);
            }})
      .repeatable = repeatable;
}

std::vector<BotSpec> BotOptions::settle(const GameOptions& game, const cli::Log& log) const {
  std::vector<BotSpec> bots = specs;
  if (std::ranges::count_if(bots, &BotSpec::is_human) > 1) {
    throw InputError{"--bot", "only one human fits at a terminal; others can join ghost-sim serve"};
  }
  hash_lists(bots, game.words.keep_names, log);
  for (BotSpec& bot : bots) settle_words(bot, game, log);
  for (const std::string& command : commands) bots.push_back({.command = command});
  name_bots(bots);
  return bots;
}

std::vector<BotSpec> BotOptions::settle_one(const GameOptions& game, const ListenOptions& listening,
                                            std::size_t copies, const cli::Log& log) const {
  if (specs.size() + commands.size() + (listening.address ? 1 : 0) > 1) {
    throw InputError{"give only one of --bot, --bot-command and --listen"};
  }
  if (listening.address) return {};
  if (listening.has_access_options()) {
    log.warning("--tokens, --open-to-all and the TLS options have no effect without --listen");
  }
  BotOptions all;
  if (commands.empty()) {
    all.specs.assign(copies, specs.empty() ? BotSpec::parse(default_strategy) : specs.front());
    for (BotSpec& copy : std::span{all.specs}.subspan(1)) copy.name.clear();
  } else {
    all.commands.assign(copies, commands.front());
  }
  return all.settle(game, log);
}

}  // namespace ghost::sim
