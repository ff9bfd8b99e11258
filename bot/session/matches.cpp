#include "bot/session/matches.hpp"

#include <boost/container/static_vector.hpp>

#include "proto/convert.hpp"
#include "proto/from_server.hpp"

namespace ghost::bot {
namespace {

const SharedHouseWords& words_of(const HouseWordsCache::Handle& handle) {
  static const SharedHouseWords none;
  return handle ? *handle : none;
}

}  // namespace

using std::chrono::microseconds;

bool Matches::LiveMatch::has_turns_left() const {
  return !view().scoreboard().finished() && view().scoreboard().seats_in().contains(view().seat());
}

/// A server that does not number its rounds shows a new one by the life that it takes.
bool Matches::LiveMatch::has_had(const v1::RoundEnd& message) const {
  if (message.round() >= next_round) return false;
  const std::optional<Seat> loser = proto::read_loser(message, view().scoreboard());
  return !loser || std::cmp_not_equal(message.lives_left(), view().scoreboard().lives(*loser) - 1);
}

bool Matches::LiveMatch::is_won() const {
  const Scoreboard& scoreboard = view().scoreboard();
  const auto is_first = [&](Seat seat) { return scoreboard.place(seat) == 1; };
  return scoreboard.finished() &&
         scoreboard.seats_in().filter(is_first) == SeatSet::only(view().seat());
}

Matches::Matches(SessionContext& context, Replies& replies, Scorekeeper& scores,
                 RecordQueue& record, Strategy& strategy, AsyncStrategy* player, Duration delay,
                 std::uint64_t salt)
    : context_{&context},
      replies_{&replies},
      scores_{&scores},
      record_{&record},
      strategy_{&strategy},
      player_{player},
      worker_{run_on_worker(strategy, context, replies, delay)},
      delay_{delay},
      live_{0, SaltedHash{salt}} {}

void Matches::start(const v1::MatchStart& message, const Game& game, Time now) {
  const std::uint64_t id = message.match_id();
  HouseWordsCache::Handle house_words = house_words_.read(message, *game);
  if (LiveMatch* const earlier = find(id)) {
    abandon(*earlier, now);
    erase(*earlier);
  }
  if (std::cmp_greater_equal(message.seat(), game->rules.players)) {
    return note_fault(id, "the bot's seat is not at the table, so it is not followed", now);
  }
  LiveMatch& match = *live_.emplace(id, join(message, std::move(house_words), game)).first->second;
  match.score = scores_->start_match({id, message.seed()});
  match.played = record_->begin(message, words_of(match.house_words));
  account_memory(match, now);
}

void Matches::answer(const v1::Request& request, const Game& game, Time now) {
  replies_->note_timing(request, now);
  LiveMatch* const match = find(request.match_id());
  if (match != nullptr && match->has_turns_left()) return reply(*match, request, now);

  // A request holds the whole position, so a match that lasts for one turn can answer it.
  note_fault(request.match_id(), "the bot is asked, though it is not in play", now);
  v1::MatchStart start;
  start.set_match_id(request.match_id());
  start.set_seat(index(proto::read_seat_asked(request, game->rules)));
  start.set_seed(mix(request.match_id(), request.round()));
  reply(*join(start, house_words_.usual(), game), request, now);
}

void Matches::on_verdict(const v1::RoundEnd& message, Time now) {
  LiveMatch* const match = find(message.match_id());
  if (match == nullptr) return note_fault(message.match_id(), "a round ends out of play", now);
  if (match->has_had(message)) return;
  match->next_round = message.round() + 1;

  const MatchView& view = match->view();
  const std::optional<Seat> loser = proto::read_loser(message, view.scoreboard());
  if (!loser) return note_fault(message.match_id(), "a round's loser is not in play", now);
  const bool is_resent = std::cmp_less(view.scoreboard().rounds_played(), match->rounds_resent);
  std::optional<Verdict> verdict = proto::read_verdict(message, view.rules(), view.scoreboard());
  // No strategy learns from a repeated verdict, so one that cannot be read only costs its life.
  const Delivery delivery = is_resent || !verdict ? Delivery::repeated : Delivery::first;
  const std::optional<Reason> reason = proto::read_reason(message);
  const bool knows_reason = verdict || (reason && is_forfeit(*reason));
  if (!verdict) {
    note_fault(message.match_id(), "a verdict does not say how its round went", now);
    verdict = {Round::start(view.scoreboard(), ""), *loser,
               reason && knows_reason ? *reason : Reason::illegal};
  }
  scores_->count_round(match->score, view.seat(), *verdict, knows_reason, now);
  if (match->played) record_round(*match, *verdict, knows_reason, now);
  match->participant.on_verdict(*verdict, delivery);
  if (match->async_player) match->async_player->on_verdict(view, *verdict, delivery);
  account_memory(*match, now);
}

void Matches::on_turn(const v1::Turn& message, Time now) {
  const v1::Request& request = message.request();
  const LiveMatch* const match = find(request.match_id());
  if (match == nullptr || !match->async_player || message.seat() >= max_players) return;
  const MatchView& view = match->view();
  const auto asked = static_cast<Seat>(message.seat());
  if (!view.scoreboard().seats_in().contains(asked)) return;
  if (const auto round = proto::read_round(request, view.rules(), view.scoreboard(), asked))
    match->async_player->on_turn(*round, asked, now + context_->time_left(request.time_left_us()));
}

void Matches::on_substitution(const v1::Substitution& message) {
  const LiveMatch* const match = find(message.match_id());
  if (match == nullptr || !match->async_player) return;
  const MatchView& view = match->view();
  if (std::cmp_greater_equal(message.seat(), view.rules().players) ||
      std::cmp_greater(message.round(), view.scoreboard().rounds_played()) ||
      message.turn() > max_word_length + 1)
    return;
  match->async_player->on_substitution({static_cast<Seat>(message.seat()),
                                        static_cast<int>(message.round()),
                                        static_cast<int>(message.turn())});
}

void Matches::end(const v1::MatchEnd& message, Time now) {
  LiveMatch* const match = find(message.match_id());
  if (match == nullptr) return note_fault(message.match_id(), "it ends, but is not in play", now);
  const int seat = index(match->view().seat());
  const auto& places = message.places();
  const bool has_place = seat < places.size() && std::ranges::count(places, 0U) == 0;
  conclude(*match,
           has_place ? places[seat] == 1 && std::ranges::count(places, 1U) == 1 : match->is_won(),
           now);
  erase(*match);
}

void Matches::clear(Time now) {
  for (const auto& [id, match] : live_) abandon(*match, now);
  live_.clear();
  house_words_.clear();
  replies_->clear();
  bytes_ = 0;
}

std::unique_ptr<Matches::LiveMatch> Matches::join(const v1::MatchStart& message,
                                                  HouseWordsCache::Handle house_words,
                                                  const Game& game) {
  boost::container::static_vector<std::string_view, max_players> names;
  for (const Seat seat : SeatSet::first(game->rules.players)) {
    names.push_back(proto::read_name(message, seat));
  }
  const MatchSetup setup{.rules = game->rules,
                         .dictionary = *game->dictionary,
                         .house_words = words_of(house_words),
                         .names = {names.data(), names.size()},
                         .seat = static_cast<Seat>(message.seat()),
                         .seed = message.seed()};
  AsyncStrategy* const async = async_for(*game);
  auto match = std::make_unique<LiveMatch>(
      LiveMatch{.participant{async != nullptr ? fallback_ : *strategy_, setup},
                .house_words = std::move(house_words),
                .rounds_resent = message.rounds_played()});
  if (async != nullptr) match->async_player = async->join(message, setup, match->view(), game);
  return match;
}

AsyncStrategy* Matches::async_for(const SolvedGame& game) const {
  if (player_ != nullptr) return player_;
  return strategy_->searches(game) ? worker_.get() : nullptr;
}

void Matches::reply(LiveMatch& match, const v1::Request& request, Time now) {
  const MatchView& view = match.view();
  match.last_request = request.id();
  const std::optional<Round> round =
      proto::read_round(request, view.rules(), view.scoreboard(), view.seat());
  if (!round) {
    // What is not letters of the alphabet leads to no word.
    note_fault(request.match_id(), "a request has no position that can be played", now);
    const bool wants_word = request.kind() == v1::Request::KIND_WORD;
    return replies_->send(request.id(), {},
                          {wants_word ? Reply{Sequence{}} : Move::challenge(), true});
  }
  const Duration time_left = context_->time_left(request.time_left_us());
  const Duration budget = context_->lag.budget(time_left);
  if (match.async_player) {
    return match.async_player->ask({request.id(), *round, now, now + budget, now + time_left},
                                   match.participant);
  }
  const Answer quick{match.participant.reply_to(*round, floor<microseconds>(budget))};
  if (delay_ == Duration{}) {
    replies_->send(request.id(), round->sequence, quick);
  } else {
    replies_->hold({now + delay_, request.id()}, round->sequence, quick, now);
  }
}

void Matches::record_round(LiveMatch& match, const Verdict& verdict, bool knows_reason, Time now) {
  if (!knows_reason) {
    match.played.reset();
    return note_fault(match.score.key.first, "it is not recorded, as a round is unknown", now);
  }
  MatchRecord& record = match.played->record;
  record.verdicts.push_back(verdict);
  if (verdict.loser != match.view().seat() || verdict.reason != Reason::illegal) return;
  if (const std::string* printed = replies_->find_illegal(match.last_request)) {
    record.rejected.push_back({verdict.round.number, *printed});
  }
}

void Matches::conclude(LiveMatch& match, bool won, Time now) {
  if (scores_->end_match(match.score, won) && match.played) {
    if (match.view().scoreboard().finished()) {
      record_->add(std::move(*match.played), now);
    } else {
      note_fault(match.score.key.first, "it is not recorded, as it ends before its last round",
                 now);
    }
  }
  if (match.participant.player_failed()) {
    note_fault(match.score.key.first, "the strategy failed, and minimax finished it", now);
  }
}

/// A match that has had its last verdict lacks only MatchEnd, which may never come.
void Matches::abandon(LiveMatch& match, Time now) {
  if (match.view().scoreboard().finished()) return conclude(match, match.is_won(), now);
  scores_->interrupt_match(match.score);
}

void Matches::erase(const LiveMatch& match) {
  const std::uint64_t id = match.score.key.first;
  bytes_ -= match.bytes;
  live_.erase(id);
}

Matches::LiveMatch* Matches::find(std::uint64_t match_id) {
  const auto found = live_.find(match_id);
  return found == live_.end() ? nullptr : found->second.get();
}

/// Erases the match if there is no room for it.
void Matches::account_memory(LiveMatch& match, Time now) {
  constexpr std::size_t bytes_per_match = 1024;
  bytes_ -= match.bytes;
  match.bytes = bytes_per_match + 2 * MatchTrie::bytes_per_node * match.view().words().own_nodes() +
                (match.async_player ? match.async_player->bytes() : 0) +
                (match.played ? match.played->bytes() : 0);
  bytes_ += match.bytes;
  if (bytes_ + house_words_.bytes() <= max_bytes) return;
  note_fault(match.score.key.first,
             fmt::format("it is not followed, as the live matches need over the limit of {} MiB",
                         max_bytes >> 20),
             now);
  abandon(match, now);
  erase(match);
}

void Matches::note_fault(std::uint64_t match_id, std::string_view what, Time now) {
  context_->faults.at(now).warning("match {}: {}", match_id, what);
}

}  // namespace ghost::bot
