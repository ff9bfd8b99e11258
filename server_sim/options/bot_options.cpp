#include "server_sim/options/bot_options.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "common/cli/sandbox_options.hpp"
#include "common/cli/strategies.hpp"
#include "common/net/crypto.hpp"
#include "engine/strategy/catalog.hpp"
#include "server_sim/launch/bot_folder.hpp"

namespace ghost::sim {
namespace {

/// Reading the lists here reports a bad one to the user before any bot is started with it.
void hash_lists(std::span<BotSpec> bots, const GameOptions& game, const cli::Log& log) {
  std::map<std::string, std::string> hash_by_path;
  for (BotSpec& bot : bots) {
    if (bot.words.empty()) continue;
    std::string& hash = hash_by_path[bot.words];
    if (hash.empty()) {
      const WordFile own =
          cli::WordOptions{bot.words, game.words.keep_names}.read(log, game.rules.alphabet);
      hash = net::to_hex(net::sha256(own.words.text()));
    }
    bot.words_hash = hash;
  }
}

/// The same for a bot's memory.
void hash_memory(BotSpec& bot) {
  if (bot.memory.empty()) return;
  if (bot.memory == "-" || std::filesystem::is_other(bot.memory)) {
    throw InputError{bot.memory,
                     "can be read only once, and the bot reads it too; save it in a file"};
  }
  const auto strategy = make_strategy(bot.is_person() ? "minimax" : bot.strategy);
  cli::require_memory(*strategy, fmt::format("--bot {},memory=", bot.strategy));
  cli::recall_memory(*strategy, bot.memory);
  bot.memory_hash = net::to_hex(net::sha256(strategy->memory()()));
}

void settle_words(BotSpec& bot, const GameOptions& game, const cli::Log& log) {
  bot.keeps_names = game.words.keep_names;
  bot.alphabet = game.rules.alphabet;
  if (game.rules.disclosure == Disclosure::open || !bot.uses_our_program()) {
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

BotSpec command_spec(std::string_view text, bool is_line_bot) {
  if (trim(text).empty()) throw InputError{"the command is empty"};
  return {.command = process::ShellCommand::typed(text), .is_line_bot = is_line_bot};
}

void name_last(std::vector<BotSpec>& specs, std::string_view name) {
  if (specs.empty() || !specs.back().name.empty()) {
    throw InputError{"must follow a --bot, --bot-command or --line-bot that has no name yet"};
  }
  specs.back().name = checked_name(name);
}

/// Appends the options' names to `names`.
void declare_baseline(cli::Options& options, BotOptions& bots, std::vector<std::string>& names) {
  const auto add = [&](const char* name, const char* value_name, const char* help, auto parse) {
    names.emplace_back(name);
    options.add({name, value_name, help, "", [&bots, parse](std::string_view text) {
                   bots.baselines.push_back(bots.specs.size());
                   bots.specs.push_back(parse(text));
                 }});
  };
  add("baseline", "SPEC", "compare the first bot with this one of ours", BotSpec::parse);
  add("baseline-line-bot", "CMD", "compare it with this line bot",
      [](std::string_view text) { return command_spec(text, true); });
  add("baseline-command", "CMD", "compare it with this protobuf bot",
      [](std::string_view text) { return command_spec(text, false); });
}

void add_copies(std::vector<BotSpec>& specs, BotSpec spec, std::size_t copies) {
  specs.push_back(spec);
  spec.name.clear();
  specs.insert(specs.end(), copies - 1, spec);
}

/// An older version of the same bot would otherwise ask for the same name, and be refused.
void name_baseline_commands(std::span<BotSpec> copies) {
  for (int number = 0; BotSpec & copy : copies) {
    ++number;
    if (!copy.strategy.empty() || !copy.name.empty()) continue;
    copy.name = number == 1 ? "baseline" : fmt::format("baseline-{}", number);
  }
}

void require_one_baseline(const std::vector<std::size_t>& baselines) {
  if (baselines.size() <= 1) return;
  throw InputError{"give only one of --baseline, --baseline-line-bot and --baseline-command"};
}

}  // namespace

void BotOptions::declare(cli::Options& options, bool repeatable, bool takes_baseline) {
  options.group("Bots");
  const auto add = [&](cli::Option option) {
    options.add(std::move(option)).repeatable = repeatable;
  };
  add({"bot", "SPEC",
       fmt::format(
           "one of our bots: {}, where the strategy is one of {}{}", spec_form,
           cli::list_strategies(),
           repeatable ? fmt::format("; or a person at the live page: {}", browser_spec_form) : ""),
       "", [this](auto text) { specs.push_back(BotSpec::parse(text)); }});
  add({"line-bot", "CMD", "a shell command that starts a bot that reads a line and prints a line",
       "", [this](auto text) { specs.push_back(command_spec(text, true)); }});
  add({"bot-command", "CMD",
       "a shell command that starts a protobuf bot, which finds GHOST_SERVER, GHOST_NAME and "
       "GHOST_TOKEN in its environment",
       "", [this](auto text) { specs.push_back(command_spec(text, false)); }});
  if (repeatable) {
    add({"bots", "FOLDER", "each file or subfolder in it is a bot", "", [this](auto text) {
           std::ranges::move(read_bot_folder(folders.emplace_back(text)),
                             std::back_inserter(specs));
         }});
  }
  std::vector<std::string> nameable{"bot", "line-bot", "bot-command"};
  if (takes_baseline) declare_baseline(options, *this, nameable);
  add({.name = "as",
       .value_name = "NAME",
       .help = "name the bot that was given just before",
       .assign = [this](auto name) { name_last(specs, name); },
       .qualifies = nameable});
  options.text("logs", "FOLDER", programs.logs, "write each bot's own output to NAME.log there");
  options.duration("start-time", programs.start_time,
                   "how long a bot may take to get ready (default: 20s; 2m for --bot and "
                   "--bot-command, except in check)",
                   std::chrono::milliseconds{1});
  cli::declare_confinement(options, programs.confinement);
}

std::vector<BotSpec> BotOptions::settle(const GameOptions& game, const cli::Log& log,
                                        const std::string& results) const {
  if (programs.confinement.uses_sandbox) {
    std::vector<std::string> private_paths = folders;
    private_paths.insert(private_paths.end(), {programs.logs, results});
    process::require_sandbox(private_paths);
  }
  std::vector<BotSpec> bots = specs;
  // The folder of logs may lie among the entries.
  std::erase_if(bots, [&](const BotSpec& bot) {
    std::error_code missing;
    return !bot.entry.empty() && !bot.problem.empty() &&
           std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
             return std::filesystem::equivalent(folder / bot.entry, programs.logs, missing);
           });
  });
  if (std::ranges::count_if(bots, &BotSpec::is_at_terminal) > 1) {
    throw InputError{"--bot", "only one human fits at a terminal; others can join ghost-sim serve"};
  }
  for (const BotSpec& bot : bots) {
    check_plays(bot.strategy, rules_as_known(game.rules, {bot.knows}));
  }
  hash_lists(bots, game, log);
  std::ranges::for_each(bots, hash_memory);
  for (BotSpec& bot : bots) settle_words(bot, game, log);
  name_bots(bots);
  return bots;
}

std::vector<BotSpec> BotOptions::settle_paired(const GameOptions& game, const cli::Log& log,
                                               const std::string& results) const {
  require_one_baseline(baselines);
  BotOptions ordered = *this;
  const auto baseline = ordered.specs.begin() + static_cast<int>(baselines.front());
  std::rotate(baseline, baseline + 1, ordered.specs.end());
  if (ordered.specs.back().name.empty()) ordered.specs.back().name = "baseline";
  std::vector<BotSpec> bots = ordered.settle(game, log, results);
  if (std::ssize(bots) <= game.rules.players) {
    throw InputError{
        fmt::format("a bot and its baseline never meet, so they need {} other {} to play against",
                    game.rules.players - 1, game.rules.players == 2 ? "bot" : "bots")};
  }
  if (std::ranges::any_of(bots, &BotSpec::is_person)) {
    throw InputError{"a person cannot play in a comparison with a baseline"};
  }
  add_opponents_for_baseline(bots);
  return bots;
}

std::vector<BotSpec> BotOptions::settle_one(const GameOptions& game, const ListenOptions& listening,
                                            std::size_t copies, const cli::Log& log) const {
  require_one_baseline(baselines);
  if (!baselines.empty() && listening.address) {
    throw InputError{"--listen",
                     "cannot be used with a baseline; start the bot with --bot-command"};
  }
  if (specs.size() - baselines.size() + (listening.address ? 1 : 0) > 1) {
    throw InputError{"give only one of --bot, --line-bot, --bot-command and --listen"};
  }
  if (std::ranges::any_of(specs, &BotSpec::is_browser))
    throw InputError{"--bot", "a person in a browser plays in 'ghost-sim run'"};
  if (listening.address) return {};
  if (listening.has_access_options()) {
    log.warning("--tokens, --open-to-all and the TLS options have no effect without --listen");
  }
  BotOptions all{.programs = programs};
  std::vector<BotSpec> tested = specs;
  if (!baselines.empty()) tested.erase(tested.begin() + static_cast<int>(baselines.front()));
  add_copies(all.specs, tested.empty() ? BotSpec::parse(default_strategy) : tested.front(), copies);
  if (!baselines.empty()) {
    add_copies(all.specs, specs[baselines.front()], copies);
    name_baseline_commands(std::span{all.specs}.last(copies));
  }
  return all.settle(game, log);
}

}  // namespace ghost::sim
