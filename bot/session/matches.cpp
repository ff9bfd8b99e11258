#include "bot/session/matches.hpp"

#include <boost/container/static_vector.hpp>

#include "proto/convert.hpp"

namespace ghost::bot {

using proto::ProtocolError;
using std::chrono::microseconds;

Matches::Matches(SessionContext& context, Replies& replies, Strategy& strategy,
                 AsyncStrategy* line_bot, Duration delay, std::uint64_t salt)
    : context_{&context},
      replies_{&replies},
      strategy_{&strategy},
      line_bot_{line_bot},
      worker_{run_on_worker(strategy, context, replies, strategy.is_slow() ? Duration{} : delay)},
      delay_{delay},
      live_{0, SaltedHash{salt}} {}

void Matches::start(const v1::MatchStart& message, const std::shared_ptr<const SolvedGame>& game) {
  if (message.names_size() != game->rules.players ||
      std::cmp_greater_equal(message.seat(), game->rules.players) ||
      !std::ranges::all_of(message.names(), proto::is_safe_name)) {
    throw ProtocolError{"a match does not have one good name for each seat, and a seat for us"};
  }
  if (live_.contains(message.match_id())) throw ProtocolError{"a match started twice"};

  const boost::container::static_vector<std::string_view, max_players> names{
      message.names().begin(), message.names().end()};
  const HouseWords house_words = proto::read_house_words(message, game->rules.alphabet);
  const MatchSetup setup{.rules = game->rules,
                         .dictionary = *game->dictionary,
                         .house_words = house_words,
                         .names = {names.data(), names.size()},
                         .seat = static_cast<Seat>(message.seat()),
                         .seed = message.seed()};
  AsyncStrategy* const async = async_for(*game);
  auto match = std::make_unique<LiveMatch>(
      LiveMatch{.participant{async != nullptr ? fallback_ : *strategy_, setup},
                .rounds_resent = message.rounds_played()});
  if (async != nullptr)
    match->async_player = async->join(message.match_id(), setup, match->participant.view(), game);
  account_memory(*live_.emplace(message.match_id(), std::move(match)).first->second);
}

void Matches::answer(const v1::Request& request, Time now) {
  LiveMatch& match = find(request.match_id());
  const MatchView& view = match.participant.view();
  const Round round = proto::read_round(request, view.rules(), view.scoreboard(), view.seat());
  replies_->note_timing(request, now);
  const Duration time_left = proto::from_microseconds(request.time_left_us());
  const Duration budget = context_->lag.budget(time_left);
  if (match.async_player) {
    return match.async_player->ask({request.id(), round, now, now + budget, now + time_left},
                                   match.participant);
  }
  const Reply quick = match.participant.reply_to(round, floor<microseconds>(budget));
  if (delay_ == Duration{}) {
    replies_->send(request.id(), round.sequence, quick);
  } else {
    replies_->hold({now + delay_, request.id()}, round.sequence, quick, now);
  }
}

void Matches::on_verdict(const v1::RoundEnd& message) {
  LiveMatch& match = find(message.match_id());
  const MatchView& view = match.participant.view();
  const Verdict verdict = proto::read_verdict(message, view.rules(), view.scoreboard());
  const Delivery delivery =
      message.round() < match.rounds_resent ? Delivery::repeated : Delivery::first;
  if (delivery == Delivery::first && verdict.round.seats.contains(view.seat())) {
    Counts& counts = context_->counts;
    ++counts.rounds;
    if (verdict.loser == view.seat()) ++counts.rounds_lost;
    if (verdict.loser == view.seat() && is_forfeit(verdict.reason)) ++counts.forfeits;
  }
  match.participant.on_verdict(verdict, delivery);
  account_memory(match);
  if (match.async_player) match.async_player->on_verdict(view, verdict, delivery);
}

void Matches::end(const v1::MatchEnd& message) {
  const LiveMatch& match = find(message.match_id());
  const int seat = index(match.participant.view().seat());
  const auto& places = message.places();
  ++context_->counts.matches;
  if (seat < places.size() && places[seat] == 1 && std::ranges::count(places, 1U) == 1) {
    ++context_->counts.wins;
  }
  if (match.participant.player_failed()) {
    context_->log.warning("the strategy failed in match {}, and minimax finished it",
                          message.match_id());
  }
  bytes_ -= match.bytes;
  live_.erase(message.match_id());
}

void Matches::clear() {
  live_.clear();
  replies_->clear();
  bytes_ = 0;
}

AsyncStrategy* Matches::async_for(const SolvedGame& game) const {
  if (line_bot_ != nullptr) return line_bot_;
  return strategy_->is_slow() || strategy_->searches(game) ? worker_.get() : nullptr;
}

Matches::LiveMatch& Matches::find(std::uint64_t match_id) {
  const auto found = live_.find(match_id);
  if (found == live_.end()) throw ProtocolError{"a message is for a match that is not in play"};
  return *found->second;
}

void Matches::account_memory(LiveMatch& match) {
  constexpr std::size_t bytes_per_match = 1024;
  constexpr std::size_t bytes_per_node = 80;
  bytes_ -= match.bytes;
  match.bytes = bytes_per_match + bytes_per_node * match.participant.view().words().copied_nodes();
  bytes_ += match.bytes;
  if (bytes_ <= max_bytes) return;
  throw proto::LimitError{
      fmt::format("its live matches need over the limit of {} MiB", max_bytes >> 20)};
}

}  // namespace ghost::bot
