#include "bot/session/scorekeeper.hpp"

#include "bot/session/standings_text.hpp"

namespace ghost::bot {
namespace {

std::string_view forfeit_cause(Reason reason) {
  switch (reason) {
    case Reason::late: return "its reply was late";
    case Reason::disconnected: return "it was not connected";
    case Reason::broken_frame: return "it had been dropped for a broken frame";
    default: return "its reply was illegal";
  }
}

}  // namespace

Scorekeeper::MatchState Scorekeeper::start_match(MatchKey key) {
  const auto earlier = told_before_.extract(key);
  return {.key = key, .before = earlier ? earlier.mapped() : Told{}};
}

void Scorekeeper::count_round(MatchState& match, Seat seat, const Verdict& verdict,
                              bool knows_reason, Time now) {
  const std::uint64_t letters = std::hash<std::string_view>{}(verdict.round.sequence.view());
  match.now.digest = mix(match.now.digest, letters + index(verdict.loser));
  if (++match.now.rounds <= match.before.rounds || !verdict.round.seats.contains(seat)) return;

  Counts& counts = context_->counts;
  ++counts.rounds;
  if (verdict.loser != seat) return;
  ++counts.rounds_lost;
  if (!knows_reason || !is_forfeit(verdict.reason)) return;
  ++counts.forfeits;
  forfeit_log_.at(now).warning("the bot forfeited round {} of match {}: {}", match.now.rounds,
                               match.key.first, forfeit_cause(verdict.reason));
}

bool Scorekeeper::end_match(MatchState& match, bool won) {
  match.now.has_ended = true;
  if (match.now == match.before) return false;
  if (recently_ended_.size() < max_recent) recently_ended_.emplace_back();
  recently_ended_[ended_count_++ % max_recent] = {match.key, match.now};
  ++context_->counts.matches;
  if (won) ++context_->counts.wins;
  return true;
}

void Scorekeeper::interrupt_match(const MatchState& match) {
  if (told_before_.size() >= max_interrupted) {
    ++context_->counts.missed_matches;
  } else {
    const bool is_further = !match.before.has_ended && match.now.rounds > match.before.rounds;
    told_before_[match.key] = is_further ? match.now : match.before;
  }
}

void Scorekeeper::on_outage() {
  ++context_->counts.outages;
  told_before_.insert(recently_ended_.begin(), recently_ended_.end());
}

void Scorekeeper::count_missed_matches(Time now) {
  const auto missed = std::ranges::count_if(
      told_before_, [](const auto& entry) { return !entry.second.has_ended; });
  told_before_.clear();
  if (missed == 0) return;
  context_->counts.missed_matches += missed;
  context_->events.at(now).warning("the bot did not see the end of {} of its matches", missed);
}

void Scorekeeper::note_standings(const v1::Standings& message, Time now) {
  standings_ = proto::read_standings(message);
  ++standings_in_tournament_;
  context_->events.at(now).info("the bot is {}", standings_text(*standings_));
}

void Scorekeeper::end_tournament(Time now) {
  count_missed_matches(now);
  Counts& counts = context_->counts;
  const Counts& before = before_tournament_;
  // Only the server knows of a match that both began and ended in an outage. A ladder, which sends
  // standings more often, also counts those of earlier visits.
  if (standings_ && standings_in_tournament_ == 1 && counts.outages > before.outages) {
    const std::uint64_t known =
        counts.matches - before.matches + counts.missed_matches - before.missed_matches;
    counts.missed_matches += std::max(standings_->own.matches, known) - known;
  }
  ++counts.tournaments;
  const std::uint64_t missed = counts.missed_matches - before.missed_matches;
  context_->events.at(now).info(
      "the tournament is over: won {} of {} matches, lost {} of {} rounds{}",
      counts.wins - before.wins, counts.matches - before.matches,
      counts.rounds_lost - before.rounds_lost, counts.rounds - before.rounds,
      missed == 0 ? "" : fmt::format(", and missed {} more of its matches", missed));
  before_tournament_ = counts;
  recently_ended_.clear();
  ended_count_ = standings_in_tournament_ = 0;
}

}  // namespace ghost::bot
