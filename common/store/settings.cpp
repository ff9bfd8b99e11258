#include "common/store/settings.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "common/plan/schedule.hpp"
#include "common/text/duration.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/parsing.hpp"

namespace ghost {
namespace {

/// How one setting is written as text, and read back.
struct SettingCodec {
  std::string_view name;
  std::function<std::string()> write;
  std::function<void(std::string_view)> read;
};

template <class Number>
SettingCodec number_setting(std::string_view name, Number& number,
                            Number high = std::numeric_limits<Number>::max()) {
  return {name, [&] { return std::to_string(number); },
          [&number, high](auto text) { number = parse_in_range(text, Number{}, high); }};
}

template <class Value>
SettingCodec choice_setting(std::string_view name, Value& value,
                            const std::vector<std::string>& names) {
  return {name, [&value, names] { return names[static_cast<int>(value)]; },
          [&value, names](auto text) { value = static_cast<Value>(parse_choice(text, names)); }};
}

SettingCodec setting(std::string_view name, std::string& value) {
  return {name, [&] { return value; }, [&](auto text) { value = text; }};
}

SettingCodec setting(std::string_view name, std::chrono::nanoseconds& time) {
  return {name, [&] { return format_duration(time); },
          [&](auto text) { time = parse_duration(text); }};
}

SettingCodec setting(std::string_view name, std::vector<std::string>& words,
                     const Alphabet& alphabet) {
  return {name, [&] { return house_words_text(words, alphabet); },
          [&](auto text) { words = house_words_from(text, alphabet); }};
}

SettingCodec setting(std::string_view name, std::optional<SprtBounds>& bounds) {
  return {name, [&] { return bounds ? fmt::format("{},{}", bounds->elo0, bounds->elo1) : ""; },
          [&](auto text) {
            if (!text.empty()) bounds = SprtBounds::parse(text);
          }};
}

SettingCodec setting(std::string_view name, std::optional<Shard>& shard) {
  return {name, [&] { return shard ? shard->text() : ""; },
          [&](auto text) {
            if (!text.empty()) shard = Shard::parse(text);
          }};
}

/// A new setting's default must be what older files imply, and must never change.
std::vector<SettingCodec> settings_in(TournamentPlan& plan) {
  // The rules come first, as the house words are read in their alphabet.
  std::vector<SettingCodec> all;
  for (const RuleSpec& rule : rule_table()) {
    all.push_back({rule.name, [&] { return rule.text(plan.rules); },
                   [&](auto text) { rule.parse(plan.rules, text); }});
  }
  const std::array others{
      setting("allowed-words", plan.house_words.allowed, plan.rules.alphabet),
      setting("banned-words", plan.house_words.banned, plan.rules.alphabet),
      setting("words-sha256", plan.dictionary_hash),
      choice_setting("format", plan.format,
                     {"round-robin", "gauntlet", "ladder", "record", "paired"}),
      number_setting("matches", plan.matches_per_table, max_matches),
      number_setting("seed", plan.seed),
      choice_setting("distinct-openings", plan.distinct_openings, {"false", "true"}),
      choice_setting("shared-deals", plan.shared_deals, {"false", "true"}),
      number_setting("opening-count", plan.opening_count),
      setting("move-time", plan.move_time),
      setting("person-time", plan.person_time),
      setting("sprt", plan.sprt),
      setting("shard", plan.shard),
      setting("title", plan.title),
      number_setting("cipher-jobs", plan.ciphers.jobs_per_bot),
      choice_setting("cipher-key", plan.ciphers.key, {"pairs", "any"}),
      choice_setting("cipher-candidates", plan.ciphers.candidates, {"job", "dictionary"}),
      setting("cipher-time", plan.ciphers.time),
      setting("cipher-file-sha256", plan.ciphers.file_hash)};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

std::string entrant_text(const Entrant& entrant) {
  return quote(entrant.name) + (entrant.origin.empty() ? "" : " from " + quote(entrant.origin));
}

}  // namespace

Settings settings_of(TournamentPlan plan) {
  Settings settings;
  for (const SettingCodec& setting : settings_in(plan))
    settings.emplace(setting.name, setting.write());
  return settings;
}

TournamentPlan plan_from(const Settings& settings) {
  for (const char* name : {"players", "matches", "seed", "words-sha256"}) {
    if (!settings.contains(name)) throw InputError{name, "is missing"};
  }
  TournamentPlan plan;
  for (const SettingCodec& setting : settings_in(plan)) {
    const auto stored = settings.find(std::string{setting.name});
    try {
      if (stored != settings.end()) setting.read(stored->second);
    } catch (const InputError& error) {
      throw InputError{setting.name, error.what()};
    }
  }
  if (plan.sprt && plan.rules.players != 2 && plan.format != Format::paired) {
    throw InputError{"sprt", "needs two seats"};
  }
  return plan;
}

std::string house_words_text(const std::vector<std::string>& words, const Alphabet& alphabet) {
  return fmt::format("{}", fmt::join(alphabet.decode(words), " "));
}

std::vector<std::string> house_words_from(std::string_view text, const Alphabet& alphabet) {
  const std::vector<std::string_view> listed = split(text, " ");
  return encode_house_words({listed.begin(), listed.end()}, alphabet);
}

std::vector<std::string> differences(const TournamentPlan& stored, const TournamentPlan& given,
                                     std::string_view wording) {
  std::vector<std::string> phrases;
  const auto differ = [&](const auto& what, const auto& was, const auto& is) {
    phrases.push_back(fmt::format(fmt::runtime(wording), what, was, is));
  };
  const Settings now = settings_of(given);
  for (const auto& [name, value] : settings_of(stored)) {
    if (value != now.at(name) && name != "title") differ(name, quote(value), quote(now.at(name)));
  }
  if (stored.has_open_field() || given.has_open_field()) return phrases;
  const auto [was, is] = std::ranges::mismatch(stored.entrants, given.entrants);
  if (stored.entrants.size() != given.entrants.size()) {
    differ("the number of bots", stored.entrants.size(), given.entrants.size());
  } else if (was != stored.entrants.end()) {
    differ(fmt::format("bot {}", was - stored.entrants.begin() + 1), entrant_text(*was),
           entrant_text(*is));
  }
  return phrases;
}

}  // namespace ghost
