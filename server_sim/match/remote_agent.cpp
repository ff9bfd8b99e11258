#include "server_sim/match/remote_agent.hpp"

#include "proto/convert.hpp"

namespace ghost::sim {

MatchMessages::MatchMessages(const Game& game) : rules{game.rules()} {
  v1::MatchStart& start = *match_start.mutable_match_start();
  const HouseWords& house = game.house_words().lists();
  for (const std::string& word : house.allowed)
    start.add_allowed_words(rules.alphabet.decode(word));
  for (const std::string& word : house.banned) start.add_banned_words(rules.alphabet.decode(word));
  short_match_start.mutable_match_start()->set_same_house_words(!game.house_words().empty());
}

bool take_reply(MatchLoop& loop, const v1::Reply& reply) {
  const Referee& referee = loop.referee();
  return loop.take(proto::read_reply(reply, referee.round(), referee.rules()));
}

void RemoteAgent::announce(const Referee& referee, std::span<const std::string_view> names,
                           Seat seat, std::uint64_t seed) const {
  v1::ServerMessage& message =
      client_->has_house_words ? messages_->short_match_start : messages_->match_start;
  client_->has_house_words =
      client_->ready && client_->features.contains(v1::FEATURE_SAME_HOUSE_WORDS);
  v1::MatchStart& start = *message.mutable_match_start();
  start.set_match_id(match_id_);
  start.set_seat(index(seat));
  start.set_seed(seed);
  start.set_rounds_played(referee.scoreboard().rounds_played());
  start.clear_names();
  for (const std::string_view name : names) start.add_names()->assign(name);
  send(message);

  for (Scoreboard scoreboard{messages_->rules}; const Verdict& verdict : referee.verdicts()) {
    scoreboard.lose_round(verdict.loser);
    send_verdict(verdict, scoreboard);
  }
}

const v1::ServerMessage& RemoteAgent::request(const Referee& referee, std::uint64_t id,
                                              Duration time_left) const {
  v1::Request& request = *messages_->request.mutable_request();
  request.set_id(id);
  request.set_match_id(match_id_);
  proto::write(referee.round(), messages_->rules, request);
  request.set_time_left_us(proto::to_microseconds(time_left));
  request.set_last_reply_id(client_->last_reply_id);
  request.set_last_reply_us(proto::to_microseconds(client_->last_reply_time));
  return messages_->request;
}

void RemoteAgent::send(const v1::ServerMessage& message) const {
  client_->send(message);
  messages_->bytes_sent += message.GetCachedSize() + 1;
}

void RemoteAgent::send_substitution(const Substitution& turn) const {
  if (!client_->is_person) return;
  v1::ServerMessage message;
  v1::Substitution& told = *message.mutable_substitution();
  told.set_match_id(match_id_);
  told.set_seat(index(turn.seat));
  told.set_round(turn.round);
  told.set_turn(turn.turn);
  send(message);
}

void RemoteAgent::send_verdict(const Verdict& verdict, const Scoreboard& after) const {
  v1::RoundEnd& end = *messages_->round_end.mutable_round_end();
  end.set_match_id(match_id_);
  proto::write(verdict, messages_->rules, end);
  end.set_lives_left(after.lives(verdict.loser));
  send(messages_->round_end);
  if (!after.finished()) return;
  v1::MatchEnd& result = *messages_->match_end.mutable_match_end();
  result.set_match_id(match_id_);
  result.clear_places();
  for (const Seat seat : SeatSet::first(messages_->rules.players))
    result.add_places(after.place(seat));
  send(messages_->match_end);
}

}  // namespace ghost::sim
