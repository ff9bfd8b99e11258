#include "server_sim/results/bot_report.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "common/text/shown_text.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {
namespace {

/// Whether `key` belongs in a list of the highest keys. If so, there is now room for it.
bool make_room_for(auto& list, const auto& key) {
  if (list.size() < BotReport::max_listed) return true;
  if (key < list.begin()->first) return false;
  list.erase(list.begin());
  return true;
}

}  // namespace

BotReport::BotReport(const TournamentPlan& plan, BotId bot,
                     std::function<bool(std::uint64_t)> is_too_old)
    : plan_{&plan}, bot_{bot}, is_too_old_{std::move(is_too_old)} {}

void BotReport::add(const MatchRecord& match) {
  if (std::ranges::count(match.fixture.seating, bot_) == 0) return;
  const Seat own = seat_in(match);
  count_places(match, own);
  for (const Verdict& verdict : match.verdicts) {
    if (verdict.round.seats.contains(own)) ++totals_.rounds;
    if (verdict.loser != own) continue;
    ++totals_.rounds_lost;
    ++by_reason_[static_cast<int>(verdict.reason)];
    if (is_forfeit(verdict.reason)) add_forfeit(match, verdict);
  }
}

void BotReport::count_places(const MatchRecord& match, Seat own) {
  const Scoreboard scoreboard = final_scoreboard(plan_->rules, match);
  const int place = scoreboard.place(own);
  bool is_shared = false;
  for (const Seat seat : SeatSet::first(plan_->rules.players)) {
    if (seat == own) continue;
    ++opponents_[match.fixture.seating[index(seat)]].of(place, scoreboard.place(seat));
    is_shared |= scoreboard.place(seat) == place;
  }
  ++totals_.matches;
  if (place == 1) {
    ++(is_shared ? totals_.draws : totals_.wins);
  } else if (make_room_for(lost_matches_, match.fixture.number)) {
    lost_matches_.emplace(match.fixture.number, MatchRecord{.fixture = match.fixture,
                                                            .verdicts = match.verdicts,
                                                            .house_words = match.house_words,
                                                            .time = match.time});
  }
}

void BotReport::add_forfeit(const MatchRecord& match, const Verdict& verdict) {
  ++forfeit_count_;
  const std::uint64_t number = match.fixture.number;
  const std::pair key{number, verdict.round.number};
  if (!make_room_for(forfeits_, key)) return;
  forfeits_.emplace(
      key, Forfeit{number, verdict.round, verdict.reason, rejected_in(match, verdict.round.number),
                   is_too_old_ && is_too_old_(number)});
}

void BotReport::add(const Incident& incident) {
  if (incident.name != plan_->entrants[index(bot_)].name_as_stored()) return;
  if (incident.kind == Incident::Kind::stray_line && stray_line_.empty())
    stray_line_ = quote(incident.reason);
  if (incident.kind == Incident::Kind::restarted) ++restarts_;
  if (incident.kind == Incident::Kind::given_up) {
    given_up_ = shown_text(incident.reason, RejectedReply::max_bytes);
  }
}

void BotReport::complete_from(const Tally& tally) {
  const BotTally& own = tally.bots()[index(bot_)];
  restarts_ = own.restarts;
  given_up_ = shown_text(own.given_up, RejectedReply::max_bytes);
  stray_line_ = own.stray_line;
  history_ = own.history;
  const Totals totals = own.totals();
  // A tally of a running tournament can be older than the latest matches that were added.
  const bool has_more = totals.matches > totals_.matches &&
                        totals.losses() >= lost_matches_.size() &&
                        own.forfeits() >= forfeits_.size();
  if (!has_more) return;

  totals_ = totals;
  by_reason_ = own.rounds_lost_by_reason;
  forfeit_count_ = own.forfeits();
  std::vector<BotId> everyone;
  while (everyone.size() < tally.bots().size())
    everyone.push_back(static_cast<BotId>(everyone.size()));
  const std::vector<HeadToHead> row = tally.pairs().cross_table({&bot_, 1}, everyone).front();
  for (const BotId other : everyone) {
    if (row[index(other)].count() > 0) opponents_[other] = row[index(other)];
  }
}

Seat BotReport::seat_in(const MatchRecord& match) const {
  const std::vector<BotId>& seating = match.fixture.seating;
  return static_cast<Seat>(std::ranges::find(seating, bot_) - seating.begin());
}

int BotReport::forfeits_in(const MatchRecord& match) const {
  const Seat own = seat_in(match);
  return static_cast<int>(std::ranges::count_if(match.verdicts, [own](const Verdict& verdict) {
    return verdict.loser == own && is_forfeit(verdict.reason);
  }));
}

std::optional<Blunder> BotReport::first_blunder(const MatchRecord& match, const Game& game) const {
  const Seat own = seat_in(match);
  std::optional<Blunder> first;
  for_each_turn(game, match, [&](const Turn& turn, const MatchTrie& words) {
    if (first || turn.seat != own) return;
    std::vector<std::string> safe = missed_safe_moves(words, game.rules(), turn.round, turn.reply);
    if (!safe.empty()) first = Blunder{turn, std::move(safe)};
  });
  return first;
}

BotId find_bot(const TournamentPlan& plan, std::string_view name) {
  const std::vector<Entrant>& entrants = plan.entrants;
  const auto entrant = std::ranges::find(entrants, name, &Entrant::name);
  if (entrant != entrants.end()) return static_cast<BotId>(entrant - entrants.begin());
  for (std::size_t bot = entrants.size(); bot-- > 0;) {
    if (entrants[bot].base_name() == name) return static_cast<BotId>(bot);
  }

  constexpr std::size_t max_names = 30;
  std::string names;
  for (const Entrant& known : std::views::take(entrants, max_names)) {
    names += (names.empty() ? "" : ", ") + quote(known.name);
  }
  if (entrants.size() > max_names) {
    names += fmt::format(" and {} more", with_commas(entrants.size() - max_names));
  }
  throw InputError{"--bot", fmt::format("no bot is named {}; there are {}", quote(name), names)};
}

}  // namespace ghost::sim
