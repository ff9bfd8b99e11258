#include "server_sim/launch/bot_spec.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "common/cli/human.hpp"
#include "common/cli/options.hpp"
#include "common/cli/strategies.hpp"
#include "common/text/duration.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

void assign(BotSpec& spec, std::string_view key, std::string_view value) {
  if (key == "name") {
    if (!proto::is_valid_name(value)) {
      throw InputError{fmt::format("the name {} is not {}", quote(value), proto::name_rule)};
    }
    spec.name = value;
  } else if (key == "words" && !value.empty()) {
    spec.words = value;
  } else if (key == "knows") {
    spec.knows = parse_in_range(value, 0.0, 1.0);
  } else if (key == "delay") {
    spec.delay = parse_duration(value);
  } else {
    throw InputError{
        fmt::format("{} has no place in {}", quote(fmt::format("{}={}", key, value)), spec_form)};
  }
}

}  // namespace

BotSpec BotSpec::parse(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ",");
  BotSpec spec{.strategy = cli::parse_strategy(parts.empty() ? "" : parts.front())};
  std::set<std::string> keys;
  for (const std::string_view part : std::span{parts}.subspan(1)) {
    const std::size_t equals = part.find('=');
    const std::string key = to_lower(trim(part.substr(0, equals)));
    if (!keys.insert(key).second) throw InputError{quote(key) + " is given twice for one bot"};
    assign(spec, key, equals == std::string_view::npos ? "" : trim(part.substr(equals + 1)));
  }
  return spec;
}

bool BotSpec::is_human() const {
  return strategy == cli::human_strategy;
}

std::string BotSpec::origin() const {
  std::string text = strategy + command;
  if (!words_hash.empty()) text += ",words=sha256:" + words_hash.substr(0, 12);
  if (knows < 1) text += fmt::format(",knows={}", knows);
  if (delay.count() > 0) text += ",delay=" + format_duration(delay);
  return text;
}

KnownShare BotSpec::known_share(std::uint64_t tournament_seed) const {
  return {knows, derive_seed(tournament_seed, SeedUse::vocabulary, mix(0, name))};
}

void name_bots(std::vector<BotSpec>& bots) {
  std::set<std::string> taken;
  for (const BotSpec& bot : bots) {
    if (!bot.name.empty() && !taken.insert(bot.name).second) {
      throw InputError{"--bot", fmt::format("two bots are named {}", quote(bot.name))};
    }
  }
  std::map<std::string, int> uses;
  for (BotSpec& bot : bots) {
    const std::string stem = bot.strategy.empty() ? "command" : bot.strategy;
    while (bot.name.empty()) {
      const int use = ++uses[stem];
      const std::string name = use == 1 ? stem : fmt::format("{}-{}", stem, use);
      if (taken.insert(name).second) bot.name = name;
    }
  }
}

std::vector<Entrant> entrants_of(const std::vector<BotSpec>& bots) {
  std::vector<Entrant> entrants;
  entrants.reserve(bots.size());
  for (const BotSpec& bot : bots) entrants.push_back({bot.name, bot.origin()});
  return entrants;
}

}  // namespace ghost::sim
