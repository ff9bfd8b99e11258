#include "server_sim/web/views.hpp"

#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/store/settings.hpp"
#include "common/text/shown_text.hpp"
#include "common/text/unicode.hpp"
#include "engine/rules/rule_table.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

std::string word_list_text(std::span<const std::string> words, const Alphabet& alphabet) {
  constexpr std::size_t most_shown = 500;
  std::string text;
  for (const std::string& word : words.first(std::min(words.size(), most_shown)))
    text += (text.empty() ? "" : ", ") + alphabet.decode(word);
  if (words.size() <= most_shown) return text;
  return fmt::format("{} and {} more", text, with_commas(words.size() - most_shown));
}

json::value verdict_view(const MatchSnapshot& match, const TournamentPlan& plan) {
  const std::optional<Verdict>& verdict = match.last_verdict;
  if (!verdict) return nullptr;
  return {{"round", verdict->round.number},
          {"sequence", plan.rules.alphabet.decode(verdict->round.sequence)},
          {"ending", ending_of(*verdict, plan, match.fixture)}};
}

json::object running_view(const MatchSnapshot& match, const TournamentPlan& plan) {
  json::array seats;
  for (const BotId bot : match.fixture.seating) {
    const auto seat = static_cast<Seat>(seats.size());
    seats.emplace_back(json::object{{"bot", index(bot)},
                                    {"name", plan.entrants[index(bot)].name},
                                    {"lives", match.scoreboard.lives(seat)},
                                    {"away", match.away.contains(seat)}});
  }
  const Round& round = match.round;
  json::array movers;
  json::array owners(round.opening_length());  // of each letter; an opening's have none
  for (int turn = 0; turn < round.letters_played(); ++turn) {
    movers.emplace_back(index(round.mover(turn)));
    if (round.moves[turn].reverses()) std::ranges::reverse(owners);
    owners.insert(owners.end() - round.moves[turn].letters_after(), movers.back());
  }
  return {{"number", match.fixture.number},
          {"round", round.number},
          {"seats", std::move(seats)},
          {"sequence", plan.rules.alphabet.decode(round.sequence)},
          {"movers", std::move(movers)},
          {"owners", std::move(owners)},
          {"asked", index(match.asked)},
          {"challenged", round.is_challenged()},
          {"verdict", verdict_view(match, plan)}};
}

}  // namespace

json::object rules_view(const TournamentPlan& plan) {
  const Settings settings = settings_of(plan);
  json::object rules{{"format", settings.at("format")}, {"move-time", settings.at("move-time")}};
  for (const RuleSpec& rule : rule_table()) rules[rule.name] = rule.text(plan.rules);
  rules["title"] = printable(plan.title);
  rules["language"] = plan.rules.alphabet.has_dotless_i() ? "tr" : "en";
  if (plan.rules.disclosure == Disclosure::open) add_house_words(rules, plan);
  for (const char* name : {"cipher-jobs", "cipher-key", "cipher-time"})
    rules[name] = settings.at(name);
  return rules;
}

void add_house_words(json::object& rules, const TournamentPlan& plan) {
  rules["allowed-words"] = word_list_text(plan.house_words.allowed, plan.rules.alphabet);
  rules["banned-words"] = word_list_text(plan.house_words.banned, plan.rules.alphabet);
}

json::object job_view(const TournamentPlan& plan, const CipherRecord& job) {
  constexpr std::size_t longest_shown = 300;
  const std::vector<std::string>& readings = job.answer.readings;
  return {{"bot", index(job.bot)},
          {"name", plan.entrants[index(job.bot)].name},
          {"job", job.job},
          {"ciphertext", shown_text(job.ciphertext, longest_shown)},
          {"reading", readings.empty() ? "" : shown_text(readings.front(), longest_shown)},
          {"outcome", to_string(job.outcome)},
          {"us", job.time.count()}};
}

json::object joining_view(const JoiningDetails& joining) {
  return {{"host", joining.address.host},
          {"port", joining.address.port},
          {"loopback", joining.is_loopback},
          {"token", joining.needs_token},
          {"tls", joining.uses_tls}};
}

json::value names_view(const TournamentPlan& plan) {
  json::array names;
  for (const Entrant& entrant : plan.entrants) names.emplace_back(entrant.name);
  return names;
}

json::object status_view(const LiveStatus& status, const TournamentPlan* plan) {
  json::array bots;
  const auto list = [&](const std::string& name, bool is_connected) {
    if (bots.size() < max_listed_bots)
      bots.emplace_back(json::object{{"name", name}, {"connected", is_connected}});
  };
  for (const std::string& name : status.missing) list(name, false);
  for (const BotStatus& bot : status.bots) list(bot.name, bot.connected);
  json::array running;
  for (const MatchSnapshot& match : status.running) {
    if (plan != nullptr) running.emplace_back(running_view(match, *plan));
  }
  return {{"bots", std::move(bots)},
          {"entered", status.bots.size()},
          {"connected", std::ranges::count(status.bots, true, &BotStatus::connected)},
          {"awaited", status.awaited},
          {"first_match", status.first_match},
          {"running_count", status.running_count},
          {"running", std::move(running)}};
}

}  // namespace ghost::sim
