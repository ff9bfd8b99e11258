#include "server_sim/store/settings.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/cli/options.hpp"
#include "common/text/duration.hpp"
#include "engine/words/letters.hpp"
#include "server_sim/plan/schedule.hpp"

namespace ghost::sim {
namespace {

using Names = std::initializer_list<std::string_view>;

/// Lists the settings once, for writing and reading alike.
void visit_settings(auto& plan, auto& visitor) {
  constexpr int any_int = std::numeric_limits<int>::max();
  visitor.number("players", plan.rules.players, min_players, max_players);
  visitor.number("lives", plan.rules.lives, 1, max_lives);
  visitor.number("rounds", plan.rules.rounds, 0, any_int);
  visitor.number("min-length", plan.rules.min_length, 1, max_word_length);
  visitor.number("opening", plan.rules.opening, 0, max_word_length);
  visitor.choice("completion", plan.rules.completion, {"called", "automatic"});
  visitor.choice("dictionary", plan.rules.disclosure, {"open", "private"});
  visitor.choice("no-repeats", plan.rules.no_repeats, {"false", "true"});
  visitor.value("allowed-words", plan.house_words.allowed);
  visitor.value("banned-words", plan.house_words.banned);
  visitor.value("words-sha256", plan.dictionary_hash);
  visitor.choice("format", plan.format, {"round-robin", "gauntlet"});
  visitor.number("matches", plan.matches_per_table, std::uint64_t{0}, max_matches);
  visitor.number("seed", plan.seed, std::uint64_t{0}, std::numeric_limits<std::uint64_t>::max());
  visitor.value("move-time", plan.move_time);
  visitor.value("sprt", plan.sprt);
  visitor.number("cipher-jobs", plan.ciphers.jobs_per_bot, 0, any_int);
  visitor.choice("cipher-key", plan.ciphers.key, {"pairs", "any"});
  visitor.choice("cipher-candidates", plan.ciphers.candidates, {"job", "dictionary"});
  visitor.value("cipher-time", plan.ciphers.time);
  visitor.value("cipher-file-sha256", plan.ciphers.file_hash);
}

struct SettingsWriter {
  Settings settings;

  void number(const char* name, auto number, auto /*low*/, auto /*high*/) {
    settings[name] = std::to_string(number);
  }
  void choice(const char* name, auto chosen, Names names) {
    settings[name] = names.begin()[static_cast<int>(chosen)];
  }
  void value(const char* name, const std::string& text) { settings[name] = text; }
  void value(const char* name, const std::vector<std::string>& words) {
    settings[name] = fmt::format("{}", fmt::join(words, " "));
  }
  void value(const char* name, std::chrono::nanoseconds time) {
    settings[name] = format_duration(time);
  }
  void value(const char* name, const std::optional<SprtBounds>& bounds) {
    settings[name] = bounds ? fmt::format("{},{}", bounds->elo0, bounds->elo1) : "";
  }
};

struct SettingsReader {
  const Settings* settings;

  const std::string& text_of(const char* name) const {
    const auto found = settings->find(name);
    if (found == settings->end()) throw InputError{name, "is missing"};
    return found->second;
  }
  void require(const char* name, bool is_valid) const {
    if (!is_valid) throw InputError{name, "cannot be " + quote(text_of(name))};
  }

  void number(const char* name, auto& number, auto low, auto high) const {
    number = cli::parse_in_range(text_of(name), low, high);
  }
  template <class Value>
  void choice(const char* name, Value& chosen, Names names) const {
    const auto* found = std::ranges::find(names, text_of(name));
    require(name, found != names.end());
    chosen = static_cast<Value>(found - names.begin());
  }
  void value(const char* name, std::string& text) const { text = text_of(name); }
  void value(const char* name, std::vector<std::string>& words) const {
    for (const std::string_view word : split(text_of(name), " ")) {
      require(name, is_spellable(word));
      words.emplace_back(word);
    }
  }
  void value(const char* name, std::chrono::nanoseconds& time) const {
    time = parse_duration(text_of(name));
  }
  void value(const char* name, std::optional<SprtBounds>& bounds) const {
    const auto parts = split(text_of(name), ",");
    if (parts.empty()) return;
    require(name, parts.size() == 2);
    constexpr double any = std::numeric_limits<double>::max();
    bounds = {cli::parse_in_range(parts[0], -any, any), cli::parse_in_range(parts[1], -any, any)};
  }
};

std::string entrant_text(const Entrant& entrant) {
  return quote(entrant.name) + (entrant.origin.empty() ? "" : " from " + quote(entrant.origin));
}

}  // namespace

Settings settings_of(const TournamentPlan& plan) {
  SettingsWriter writer;
  visit_settings(plan, writer);
  return writer.settings;
}

TournamentPlan plan_from(const Settings& settings) {
  TournamentPlan plan;
  const SettingsReader reader{&settings};
  visit_settings(plan, reader);
  reader.require("sprt", !plan.sprt || plan.rules.players == 2);
  return plan;
}

std::vector<std::string> differences(const TournamentPlan& stored, const TournamentPlan& given) {
  std::vector<std::string> phrases;
  const auto differ = [&](const auto& what, const auto& was, const auto& is) {
    phrases.push_back(fmt::format("{} was {} and is now {}", what, was, is));
  };
  const Settings now = settings_of(given);
  for (const auto& [name, value] : settings_of(stored)) {
    if (value != now.at(name)) differ(name, quote(value), quote(now.at(name)));
  }
  const auto [was, is] = std::ranges::mismatch(stored.entrants, given.entrants);
  if (stored.entrants.size() != given.entrants.size()) {
    differ("the number of bots", stored.entrants.size(), given.entrants.size());
  } else if (was != stored.entrants.end()) {
    differ(fmt::format("bot {}", was - stored.entrants.begin() + 1), entrant_text(*was),
           entrant_text(*is));
  }
  return phrases;
}

}  // namespace ghost::sim
