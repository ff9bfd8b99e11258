#include "server_sim/results/tally.hpp"

#include <numeric>

#include <fmt/format.h>

#include "engine/match_solver/score.hpp"
#include "engine/random.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/match_facts.hpp"

namespace ghost::sim {
namespace {

/// An open field's table goes into every checkpoint, so it must stay small.
PairTable::Capacity capacity_for(const TournamentPlan& plan) {
  constexpr std::size_t most = std::size_t{1} << 20;
  constexpr std::size_t fewest = 32;
  if (plan.has_open_field()) return {4096, fewest};
  const std::size_t pairs = plan.entrants.size() * (plan.entrants.size() - 1) / 2;
  return {most, std::max(most / pairs, fewest)};
}

void add_each(auto& counts, const auto& more) {
  for (std::size_t slot = 0; slot < more.size(); ++slot) counts[slot] += more[slot];
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  matches += other.matches;
  wins += other.wins;
  draws += other.draws;
  rounds += other.rounds;
  rounds_lost += other.rounds_lost;
  return *this;
}

std::uint64_t CipherTotals::submitted() const {
  return std::reduce(outcomes.begin(), outcomes.end()) - count(CipherOutcome::unplayed);
}

CipherTotals& CipherTotals::operator+=(const CipherTotals& other) {
  add_each(outcomes, other.outcomes);
  times.merge(other.times);
  return *this;
}

Totals BotTally::totals() const {
  Totals sum;
  for (const Totals& seat : by_seat) sum += seat;
  return sum;
}

std::uint64_t BotTally::forfeits() const {
  std::uint64_t sum = 0;
  for (int reason = 0; reason < reason_count; ++reason) {
    if (is_forfeit(static_cast<Reason>(reason))) sum += rounds_lost_by_reason[reason];
  }
  return sum;
}

std::vector<Finish> finishes_of(const Rules& rules, const MatchRecord& match) {
  const Scoreboard scoreboard = final_scoreboard(rules, match);
  std::vector<Finish> finishes;
  for (const Seat seat : SeatSet::first(rules.players)) {
    finishes.push_back({match.fixture.seating[index(seat)], scoreboard.place(seat)});
  }
  return finishes;
}

Tally::Tally(const TournamentPlan& plan) : Tally{plan, schedule_of(plan)} {}

Tally::Tally(const TournamentPlan& plan, const std::optional<Schedule>& schedule)
    : Tally{std::make_shared<TournamentPlan>(plan),
            schedule ? std::optional{schedule->matches_to_play()} : std::nullopt,
            schedule ? schedule->table_count() : 1} {}

Tally::Tally(std::shared_ptr<const TournamentPlan> plan,
             std::optional<std::uint64_t> planned_matches, std::uint64_t table_count)
    : plan_{std::move(plan)},
      planned_matches_{planned_matches},
      table_count_{table_count},
      bots_(plan_->entrants.size()),
      pairs_{plan_->rules.players, plan_->deal_size(), capacity_for(*plan_)},
      finishes_(plan_->rules.players) {
  const int seats = plan_->rules.players;
  if (plan_->format == Format::paired) shares_.emplace(table_count * seats);
  if (const auto& bounds = plan_->sprt) {
    test_.emplace(shares_ ? TestDesign::for_pairs(*bounds, seats, table_count * seats)
                          : TestDesign::for_duel(*bounds));
  }
}

std::shared_ptr<const Tally> Tally::snapshot() const {
  const auto copy = std::make_shared<Tally>(blank());
  copy->matches_ = matches_;
  copy->rounds_ = rounds_;
  copy->jobs_ = jobs_;
  copy->digest_ = digest_;
  copy->decided_by_forfeits_ = decided_by_forfeits_;
  copy->openings_reached_ = openings_reached_;
  copy->first_played_ = first_played_;
  copy->bots_ = bots_;
  copy->absent_ = absent_;
  copy->pairs_ = pairs_.snapshot();
  copy->shares_ = shares_;
  if (test_) copy->test_ = test_->snapshot();
  return copy;
}

void Tally::add(const MatchRecord& match) {
  const Fixture& fixture = match.fixture;
  const std::uint64_t fingerprint = fingerprint_of(match);
  ++matches_;
  digest_ += mix(fingerprint, fixture.number);
  count_places(match);
  count_rounds(match);
  if (const std::int64_t time = match.time.value_or(unknown_time).time_since_epoch().count();
      time > 0) {
    if (first_played_ == 0 || time < first_played_) first_played_ = time;
    for (const BotId bot : fixture.seating)
      bots_[index(bot)].last_played = std::max(bots_[index(bot)].last_played, time);
  }
  if (plan_->distinct_openings) count_openings(match);
  const SeatSet forfeited = seats_that_forfeited(match);
  for (const Seat seat : forfeited) {
    if (!forfeits_cost_place(plan_->rules, match, seat)) continue;
    ++decided_by_forfeits_;
    break;
  }
  for (const auto [seat, microseconds] : match.reply_times) {
    bots_[index(fixture.seating[index(seat)])].reply_times.record(
        std::chrono::microseconds{microseconds});
  }
  for (const Substitution& move : match.substitutions)
    ++bots_[index(fixture.seating[index(move.seat)])].substitute_moves;
  pairs_.add(fixture.deal, fingerprint, finishes_);
  if (test_ || shares_) compare_bots(match, fingerprint, forfeited);
}

/// The first bot against the second, or against its baseline.
void Tally::compare_bots(const MatchRecord& match, std::uint64_t fingerprint, SeatSet forfeited) {
  const std::vector<BotId>& seating = match.fixture.seating;
  const std::array compared{BotId{0}, shares_ ? plan_->baseline() : BotId{1}};
  const auto seat_of = [&](BotId bot) {
    return static_cast<Seat>(std::ranges::find(seating, bot) - seating.begin());
  };
  const auto is_seated = [&](BotId bot) { return std::ranges::count(seating, bot) > 0; };
  const bool is_baseline = !is_seated(compared[0]);
  const double win =
      share_of_win(final_scoreboard(plan_->rules, match), seat_of(compared[is_baseline ? 1 : 0]));
  if (shares_) shares_->add(match.fixture.number, is_baseline, win);
  if (!test_) return;
  const auto has_forfeited = [&](BotId bot) {
    return is_seated(bot) && forfeited.contains(seat_of(bot));
  };
  test_->add(match.fixture.number, fingerprint, is_baseline ? 1 - win : win,
             {has_forfeited(compared[0]), has_forfeited(compared[1])});
}

std::optional<ShareComparison> Tally::comparison() const {
  if (!shares_) return std::nullopt;
  return shares_->comparison(static_cast<double>(distinct_matches()) /
                             static_cast<double>(std::max<std::uint64_t>(matches_, 1)));
}

void Tally::count_places(const MatchRecord& match) {
  const Scoreboard scoreboard = final_scoreboard(plan_->rules, match);
  int firsts = 0;
  for (std::size_t seat = 0; seat < finishes_.size(); ++seat) {
    finishes_[seat] = {match.fixture.seating[seat], scoreboard.place(static_cast<Seat>(seat))};
    firsts += static_cast<int>(finishes_[seat].place == 1);
  }
  for (std::size_t seat = 0; seat < finishes_.size(); ++seat) {
    std::vector<Totals>& by_seat = bots_[index(finishes_[seat].bot)].by_seat;
    if (by_seat.empty()) by_seat.resize(finishes_.size());
    Totals& totals = by_seat[seat];
    ++totals.matches;
    (firsts == 1 ? totals.wins : totals.draws) += static_cast<int>(finishes_[seat].place == 1);
  }
}

void Tally::count_rounds(const MatchRecord& match) {
  const auto bot_in = [&](Seat seat) -> BotTally& {
    return bots_[index(match.fixture.seating[index(seat)])];
  };
  rounds_ += match.verdicts.size();
  for (const Verdict& verdict : match.verdicts) {
    for (const Seat seat : verdict.round.seats) ++bot_in(seat).by_seat[index(seat)].rounds;
    BotTally& loser = bot_in(verdict.loser);
    ++loser.by_seat[index(verdict.loser)].rounds_lost;
    ++loser.rounds_lost_by_reason[static_cast<int>(verdict.reason)];
  }
}

void Tally::count_openings(const MatchRecord& match) {
  const std::uint64_t first =
      first_opening_position(plan_->rules, match.fixture.deal, table_count_);
  openings_reached_ = std::max<std::uint64_t>(openings_reached_, first + match.verdicts.size());
}

void Tally::add(const CipherRecord& job) {
  ++jobs_;
  CipherTotals& totals = bots_[index(job.bot)].ciphers;
  ++totals.outcomes[static_cast<int>(job.outcome)];
  if (job.outcome == CipherOutcome::correct || job.outcome == CipherOutcome::wrong) {
    totals.times.record(job.time);
  }
}

void Tally::add(const Incident& incident) {
  if (incident.kind == Incident::Kind::absent) {
    // A resumed tournament finds the same bots absent again.
    std::erase_if(absent_, [&](const Incident& known) { return known.name == incident.name; });
    return absent_.push_back(incident);
  }
  const auto entrant = std::ranges::find(plan_->entrants, incident.name, &Entrant::name_as_stored);
  if (entrant == plan_->entrants.end()) return;
  BotTally& bot = bots_[entrant - plan_->entrants.begin()];
  if (incident.kind == Incident::Kind::restarted) {
    ++bot.restarts;
  } else if (incident.kind == Incident::Kind::given_up) {
    bot.given_up = incident.reason;
  } else if (bot.stray_line.empty()) {
    bot.stray_line = quote(incident.reason);
  }
}

bool Tally::has_stray_line(const std::string& stored_name) const {
  const auto entrant = std::ranges::find(plan_->entrants, stored_name, &Entrant::name_as_stored);
  return entrant != plan_->entrants.end() &&
         !bots_[entrant - plan_->entrants.begin()].stray_line.empty();
}

void Tally::relabel(Labels labels) {
  auto plan = std::make_shared<TournamentPlan>(*plan_);
  plan->labels = std::move(labels);
  plan->apply_labels(Audience::everyone);
  plan_ = std::move(plan);
}

void Tally::add(const Entrant& entrant) {
  auto plan = std::make_shared<TournamentPlan>(*plan_);
  plan->entrants.push_back(entrant);
  if (!plan->labels.empty()) plan->apply_labels(Audience::everyone);
  plan_ = std::move(plan);
  bots_.emplace_back();
}

void Tally::merge(const Tally& other) {
  matches_ += other.matches_;
  rounds_ += other.rounds_;
  jobs_ += other.jobs_;
  digest_ += other.digest_;
  decided_by_forfeits_ += other.decided_by_forfeits_;
  openings_reached_ = std::max(openings_reached_, other.openings_reached_);
  for (std::size_t bot = 0; bot < bots_.size(); ++bot) {
    BotTally& own = bots_[bot];
    const BotTally& theirs = other.bots_[bot];
    own.by_seat.resize(std::max(own.by_seat.size(), theirs.by_seat.size()));
    add_each(own.by_seat, theirs.by_seat);
    add_each(own.rounds_lost_by_reason, theirs.rounds_lost_by_reason);
    own.reply_times.merge(theirs.reply_times);
    own.substitute_moves += theirs.substitute_moves;
    own.ciphers += theirs.ciphers;
  }
  pairs_.merge(other.pairs_);
  if (shares_ && other.shares_) shares_->merge(*other.shares_);
  if (test_ && other.test_) test_->merge(*other.test_);
}

std::string Tally::digest() const {
  return fmt::format("{:016x}", digest_);
}

bool Tally::is_complete() const {
  return (matches_ == planned_matches() || is_decided()) && jobs_ == plan_->jobs_to_play();
}

std::vector<Totals> Tally::seats() const {
  std::vector<Totals> sums(finishes_.size());
  for (const BotTally& bot : bots_) add_each(sums, bot.by_seat);
  return sums;
}

CipherTotals Tally::ciphers() const {
  CipherTotals sum;
  for (const BotTally& bot : bots_) sum += bot.ciphers;
  return sum;
}

}  // namespace ghost::sim
