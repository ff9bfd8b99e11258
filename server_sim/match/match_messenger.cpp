#include "server_sim/match/match_messenger.hpp"

#include "proto/convert.hpp"

namespace ghost::sim {

MatchMessenger::MatchMessenger(const Game& game) : players_{game.rules().players} {
  v1::MatchStart& start = *match_start_.mutable_match_start();
  const HouseWords& house = game.house_words();
  start.mutable_allowed_words()->Assign(house.allowed.begin(), house.allowed.end());
  start.mutable_banned_words()->Assign(house.banned.begin(), house.banned.end());
}

const v1::ServerMessage& MatchMessenger::match_start(const Seating& seating) {
  v1::MatchStart& start = *match_start_.mutable_match_start();
  start.set_match_id(seating.match_id);
  start.set_seat(index(seating.seat));
  start.set_seed(seating.seed);
  start.set_rounds_played(seating.rounds_played);
  start.clear_names();
  for (const std::string_view name : seating.names) start.add_names()->assign(name);
  return match_start_;
}

const v1::ServerMessage& MatchMessenger::request(std::uint64_t id, std::uint64_t match_id,
                                                 const Referee& referee, const Client& asked,
                                                 Duration time_left) {
  v1::Request& request = *request_.mutable_request();
  request.set_id(id);
  request.set_match_id(match_id);
  proto::write(referee.round(), referee.question(), request);
  request.set_time_left_us(proto::to_microseconds(time_left));
  request.set_last_reply_id(asked.last_reply_id);
  request.set_last_reply_us(proto::to_microseconds(asked.last_reply_time));
  return request_;
}

const v1::ServerMessage& MatchMessenger::round_end(std::uint64_t match_id, const Verdict& verdict,
                                                   const Scoreboard& scoreboard) {
  v1::RoundEnd& end = *round_end_.mutable_round_end();
  end.set_match_id(match_id);
  proto::write(verdict, end);
  end.set_lives_left(scoreboard.lives(verdict.loser));
  return round_end_;
}

const v1::ServerMessage& MatchMessenger::match_end(std::uint64_t match_id,
                                                   const Scoreboard& scoreboard) {
  v1::MatchEnd& end = *match_end_.mutable_match_end();
  end.set_match_id(match_id);
  end.clear_places();
  for (const Seat seat : SeatSet::first(players_)) end.add_places(scoreboard.place(seat));
  return match_end_;
}

const Verdict* submit(const v1::Reply& reply, Referee& referee) {
  if (reply.action() == v1::Reply::ACTION_WORD) return referee.name_word(reply.text());
  const auto move = proto::read_move(reply);
  return move ? referee.play(*move) : referee.forfeit(Reason::illegal);
}

}  // namespace ghost::sim
