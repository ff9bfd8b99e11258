#include "server_sim/launch/bot_spec.hpp"

#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "common/cli/options.hpp"
#include "common/cli/person.hpp"
#include "common/cli/strategies.hpp"
#include "common/text/duration.hpp"
#include "common/text/unicode.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

void assign(BotSpec& spec, std::string_view key, std::string_view value) {
  if (value.empty()) {
    throw InputError{fmt::format(
        "{} has no value; a part is KEY=VALUE, and cannot hold a comma. For such a name, use --as",
        quote(key))};
  }
  if (key == "name") {
    spec.name = checked_name(value);
  } else if (key == "words") {
    spec.words = value;
  } else if (key == "memory" && !spec.is_browser()) {
    spec.memory = value;
  } else if (key == "knows") {
    spec.knows = parse_in_range(value, 0.0, 1.0);
  } else if (key == "delay" && !spec.is_browser()) {
    spec.delay = parse_duration(value);
  } else if (key == "coach" && spec.is_browser()) {
    spec.coaching = cli::parse_coaching(value);
  } else {
    throw InputError{fmt::format("{} has no place in {}", quote(fmt::format("{}={}", key, value)),
                                 spec.is_browser() ? browser_spec_form : spec_form)};
  }
}

/// The first file that a command names, as in "python3 bots/ann.py", or else its first word.
std::string program_name(const process::ShellCommand& command) {
  const auto words = split(command.text, " \t\"';&|()");
  const auto script = std::ranges::find_if(command.own_paths, [](const std::string& path) {
    return std::filesystem::is_regular_file(path);
  });
  const std::filesystem::path program =
      script != command.own_paths.end() ? *script : std::string{words.empty() ? "" : words.front()};
  const std::string name = program.stem().string().substr(0, proto::max_name_bytes - 8);
  return proto::is_valid_name(name) ? name : "bot";
}

/// An entry's `bot.ini` must not take another's name, nor the first get that of a template.
void drop_shared_names(std::vector<BotSpec>& bots) {
  std::map<std::string, int> uses;
  for (const BotSpec& bot : bots) ++uses[visible_form(bot.name)];
  for (BotSpec& bot : bots) {
    if (bot.entry.empty() || uses[visible_form(bot.name)] == 1) continue;
    bot.name = std::filesystem::path{bot.entry}.stem();
  }
}

void claim_given_names(std::vector<BotSpec>& bots, std::set<std::string>& taken) {
  drop_shared_names(bots);
  for (const bool is_from_folder : {false, true}) {
    for (BotSpec& bot : bots) {
      if (bot.entry.empty() == is_from_folder || bot.name.empty()) continue;
      if (!bot.problem.empty() || taken.insert(visible_form(bot.name)).second) continue;
      if (!is_from_folder) throw InputError{fmt::format("two bots are named {}", quote(bot.name))};
      bot.name = bot.entry;
      for (int number = 2; !taken.insert(visible_form(bot.name)).second; ++number) {
        bot.name = fmt::format("entry-{}", number);
      }
    }
  }
}

std::set<std::string> names_in(const std::vector<BotSpec>& bots) {
  std::set<std::string> names;
  for (const BotSpec& bot : bots) names.insert(visible_form(bot.name));
  return names;
}

/// It knows the same words as `bot`.
BotSpec renamed_copy(const BotSpec& bot, std::string_view infix, std::set<std::string>& taken) {
  BotSpec copy = bot;
  if (copy.knows_as.empty()) copy.knows_as = bot.name;
  copy.may_rename = false;
  const bool has_room = bot.name.size() + infix.size() + 6 <= proto::max_name_bytes;
  for (int number = 2; !taken.insert(visible_form(copy.name)).second; ++number) {
    copy.name = fmt::format("{}{}{}", has_room ? bot.name : "bot", infix, number);
  }
  return copy;
}

}  // namespace

std::string checked_name(std::string_view name) {
  if (proto::is_valid_name(name)) return std::string{name};
  throw InputError{fmt::format("the name {} is not {}", quote(name), proto::name_rule)};
}

BotSpec BotSpec::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ",");
  const std::string_view kind = parts.empty() ? "" : parts.front();
  BotSpec spec{.strategy = to_lower(kind)};
  if (!spec.is_browser()) spec.strategy = cli::parse_strategy(kind);
  std::set<std::string> keys;
  for (const std::string_view part : std::span{parts}.subspan(1)) {
    const std::size_t equals = part.find('=');
    const std::string key = to_lower(trim(part.substr(0, equals)));
    if (!keys.insert(key).second) throw InputError{quote(key) + " is given twice for one bot"};
    assign(spec, key, equals == std::string_view::npos ? "" : trim(part.substr(equals + 1)));
  }
  return spec;
}

std::string BotSpec::origin() const {
  std::string text = strategy + (is_line_bot ? "line-bot:" : "") + command.text;
  if (!words_hash.empty()) text += ",words=sha256:" + words_hash.substr(0, 12);
  if (!memory_hash.empty()) text += ",memory=sha256:" + memory_hash.substr(0, 12);
  if (knows < 1) text += fmt::format(",knows={}", knows);
  if (delay.count() > 0) text += ",delay=" + format_duration(delay);
  return text;
}

KnownShare BotSpec::known_share(std::uint64_t tournament_seed) const {
  return {knows, derive_seed(tournament_seed, SeedUse::vocabulary,
                             mix(0, knows_as.empty() ? name : knows_as))};
}

void name_bots(std::vector<BotSpec>& bots) {
  std::set<std::string> taken;
  claim_given_names(bots, taken);
  std::map<std::string, int> uses;
  const auto claim = [&](const std::string& stem) {
    while (true) {
      const int use = ++uses[stem];
      std::string name = use == 1 ? stem : fmt::format("{}-{}", stem, use);
      if (taken.insert(visible_form(name)).second) return name;
    }
  };
  for (BotSpec& bot : bots) {
    // A bot with a problem needs a name of its own too, for the list of the absent and its log.
    if (!bot.problem.empty()) bot.name = claim(bot.name);
    if (!bot.name.empty()) continue;
    bot.may_rename = !bot.uses_our_program();
    if (bot.is_for_visitors) {
      bot.name = claim("visitor");
    } else {
      bot.name = claim(bot.strategy.empty() ? program_name(bot.command) : bot.strategy);
    }
  }
}

void add_opponents_for_baseline(std::vector<BotSpec>& bots) {
  std::set<std::string> taken = names_in(bots);
  bots.back().knows_as = bots.front().name;
  const std::size_t baseline = bots.size() - 1;
  for (std::size_t opponent = 1; opponent < baseline; ++opponent) {
    bots.push_back(renamed_copy(bots[opponent], "-", taken));
  }
}

void add_processes(std::vector<BotSpec>& bots, std::size_t processes) {
  std::set<std::string> taken = names_in(bots);
  for (std::size_t number = 0, entrants = bots.size(); number < entrants; ++number) {
    if (!bots[number].strategy.empty() || !bots[number].problem.empty()) continue;
    for (std::size_t process = 1; process < processes; ++process) {
      bots.emplace_back(renamed_copy(bots[number], "-copy-", taken)).copy_of = number;
    }
  }
}

void adopt_stored_field(std::vector<BotSpec>& bots, const std::vector<Entrant>& stored) {
  std::vector<BotSpec> left = bots;
  std::vector<BotSpec> ordered;
  for (const Entrant& entrant : stored) {
    const auto bot = std::ranges::find_if(left, [&](const BotSpec& spec) {
      return spec.origin() == entrant.origin && (spec.may_rename || spec.name == entrant.name);
    });
    if (bot == left.end()) return;
    ordered.push_back(*bot);
    ordered.back().name = entrant.name;
    left.erase(bot);
  }
  if (left.empty()) bots = std::move(ordered);
}

std::vector<Entrant> entrants_of(const std::vector<BotSpec>& bots) {
  std::vector<Entrant> entrants(bots.size());
  std::ranges::transform(bots, entrants.begin(), &BotSpec::entrant);
  return entrants;
}

}  // namespace ghost::sim
