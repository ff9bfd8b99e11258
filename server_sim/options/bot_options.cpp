#include "server_sim/options/bot_options.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/ranges.h>

#include "common/cli/sandbox_options.hpp"
#include "common/cli/strategies.hpp"
#include "common/net/code_version.hpp"
#include "common/net/crypto.hpp"
#include "engine/strategy/catalog.hpp"
#include "server_sim/entries/entry_folder.hpp"

namespace ghost::sim {
namespace {

void require_file(const std::string& path) {
  if (path != "-" && !std::filesystem::is_other(path)) return;
  throw InputError{path, "can be read only once, and the bot reads it too; save it in a file"};
}

/// Reading the lists here reports a bad one to the user before any bot is started with it.
void hash_lists(std::span<BotSpec> bots, const GameOptions& game, const cli::Log& log) {
  std::map<std::string, std::string> hash_by_path;
  for (BotSpec& bot : bots) {
    if (bot.words.empty()) continue;
    require_file(bot.words);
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
  require_file(bot.memory);
  const auto strategy = make_strategy(bot.is_person() ? "minimax" : bot.strategy);
  cli::require_memory(*strategy, fmt::format("--bot {},memory=", bot.strategy));
  cli::recall_memory(*strategy, bot.memory);
  bot.memory_hash = net::to_hex(net::sha256(strategy->memory()()));
}

/// A command's folder is not its own if it holds a secret or another bot.
void keep_folders_apart(std::span<BotSpec> bots, const std::vector<std::string>& secrets) {
  for (BotSpec& bot : bots) {
    if (!bot.entry.empty()) continue;
    std::vector<std::string> others = secrets;
    for (const BotSpec& rival : bots) {
      if (rival.command.text == bot.command.text) continue;
      const std::vector<std::string> named =
          process::ShellCommand::typed(rival.command.text).own_paths;
      others.insert(others.end(), named.begin(), named.end());
    }
    bot.command.disown_folders_holding(others);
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

void BotOptions::declare(cli::Options& options, Count count, bool takes_baseline) {
  const bool repeatable = count == Count::many;
  options.group("Bots");
  const auto add = [&](cli::Option option) {
    options.add(std::move(option)).repeatable = repeatable;
  };
  add({"bot", "SPEC",
       fmt::format(
           "one of our bots: {}. With options: {}{}", cli::list_strategies(), spec_form,
           repeatable ? fmt::format("; or a person at the live page: {}", browser_spec_form) : ""),
       "", [this](auto text) { specs.push_back(BotSpec::parse(text)); }});
  add({"line-bot", "CMD", "a shell command that starts a bot that reads a line and prints a line",
       "", [this](auto text) { specs.push_back(command_spec(text, true)); }});
  add({"bot-command", "CMD",
       "a shell command that starts a protobuf bot, which finds GHOST_SERVER, GHOST_NAME and "
       "GHOST_TOKEN in its environment",
       "", [this](auto text) { specs.push_back(command_spec(text, false)); }});
  if (count != Count::one) {
    add({"bots", "FOLDER",
         "each file, zip file or subfolder in it is a bot, which runs in a sandbox", "",
         [this](auto text) {
           std::ranges::move(list_entries(folders.emplace_back(text)), std::back_inserter(specs));
         }});
    options.flag("no-sandbox", trusts_entries,
                 "run the entries of --bots as you, with all your rights");
  }
  std::vector<std::string> nameable{"bot", "line-bot", "bot-command"};
  if (takes_baseline) declare_baseline(options, *this, nameable);
  options
      .add({.name = "as",
            .value_name = "NAME",
            .help = "name the bot that was given just before",
            .assign = [this](auto name) { name_last(specs, name); },
            .qualifies = nameable})
      .repeatable = repeatable || takes_baseline;
  options.text("logs", "FOLDER", programs.logs, "write each bot's own output to NAME.log there");
  options.duration("start-time", programs.start_time,
                   "how long a bot may take to get ready (default: 20s; 2m for --bot and "
                   "--bot-command, except in check)",
                   std::chrono::milliseconds{1});
  options.text(
      "bot-words", "FILE", words_for_others,
      "with a private dictionary, the words that line bots get (default: the default list)");
  cli::declare_confinement(options, confinement);
}

/// Gives each its limits and its words.
void BotOptions::equip(std::vector<BotSpec>& bots, const GameOptions& game) const {
  // The folder of logs may lie among the entries.
  std::erase_if(bots, [&](const BotSpec& bot) {
    std::error_code missing;
    return std::filesystem::equivalent(bot.entry_path, programs.logs, missing);
  });
  const bool is_private = game.rules.disclosure == Disclosure::withheld;
  for (BotSpec& bot : bots) {
    if (bot.strategy.empty()) {
      bot.confinement =
          bot.entry.empty() ? confinement : confinement_for_entries(confinement, !trusts_entries);
    }
    if (bot.is_line_bot) bot.words = words_for_others;
    if (!is_private) bot.words.clear();
    bot.has_referees_words = is_private && !bot.strategy.empty() && bot.words.empty();
    bot.keeps_names = game.words.keep_names;
    bot.alphabet = game.rules.alphabet;
  }
}

std::vector<BotSpec> BotOptions::list_entries_again(const GameOptions& game) const {
  std::vector<BotSpec> entries;
  for (const std::string& folder : folders)
    std::ranges::move(list_entries(folder), std::back_inserter(entries));
  equip(entries, game);
  return entries;
}

std::vector<BotSpec> BotOptions::settle(const GameOptions& game, const cli::Log& log,
                                        std::vector<std::string> secrets) const {
  if (trusts_entries && confinement.uses_sandbox)
    throw InputError{"give --sandbox or --no-sandbox, not both"};
  const auto has_words = [](const BotSpec& bot) { return !bot.words.empty(); };
  if (game.rules.disclosure == Disclosure::open &&
      (!words_for_others.empty() || std::ranges::any_of(specs, has_words))) {
    log.warning("words= and --bot-words have no effect without --dictionary private");
  }
  std::vector<BotSpec> bots = specs;
  equip(bots, game);
  if (std::ranges::any_of(bots, [](const BotSpec& bot) { return bot.confinement.uses_sandbox; })) {
    secrets.insert(secrets.end(), folders.begin(), folders.end());
    secrets.push_back(programs.logs);
    process::require_sandbox(secrets);
    if (game.rules.disclosure == Disclosure::withheld) secrets.push_back(game.words.path);
    keep_folders_apart(bots, secrets);
  }
  if (std::ranges::count_if(bots, &BotSpec::is_at_terminal) > 1) {
    throw InputError{"--bot", "only one human fits at a terminal; others can join ghost-sim serve"};
  }
  for (const BotSpec& bot : bots) {
    check_plays(bot.strategy, rules_as_known(game.rules, {bot.knows}));
  }
  hash_lists(bots, game, log);
  std::ranges::for_each(bots, hash_memory);
  for (const std::string& folder : folders) {
    if (const auto skipped = list_skipped_files(folder); !skipped.empty())
      log.info("{}: these are no entries: {}", folder, fmt::join(skipped, ", "));
  }
  prepare_entries(bots);
  for (BotSpec& bot : bots) {
    if (bot.is_line_bot && bot.entry.empty())
      bot.version = net::code_version(bot.command.own_paths);
  }
  name_bots(bots);
  return bots;
}

std::vector<BotSpec> BotOptions::settle_paired(const GameOptions& game, const cli::Log& log,
                                               std::vector<std::string> secrets) const {
  require_one_baseline(baselines);
  BotOptions ordered = *this;
  const auto baseline = ordered.specs.begin() + static_cast<int>(baselines.front());
  std::rotate(baseline, baseline + 1, ordered.specs.end());
  if (ordered.specs.back().name.empty()) ordered.specs.back().name = "baseline";
  std::vector<BotSpec> bots = ordered.settle(game, log, std::move(secrets));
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
  BotOptions all = *this;
  all.specs.clear();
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
