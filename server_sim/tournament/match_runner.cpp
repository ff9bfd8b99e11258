#include "server_sim/tournament/match_runner.hpp"

#include "proto/convert.hpp"

namespace ghost::sim {

MatchRunner::SeatAgent::SeatAgent(MatchRunner& its_runner, RunningMatch& its_match, Client& client)
    : RemoteAgent{its_runner.messages_, client, its_match.record.fixture.number},
      runner{&its_runner},
      match{&its_match} {}

MatchRunner::MatchRunner(TournamentContext& context, const Game& game,
                         std::function<void(BotId)> on_free)
    : context_{&context}, game_{&game}, on_free_{std::move(on_free)}, messages_{game} {}

void MatchRunner::start(const Fixture& fixture, Time now) {
  now_ = now;
  if (free_.empty()) free_.push_back(&requests_.add_slot(*game_));
  RunningMatch& match = *free_.back();
  free_.pop_back();
  match.loop.reset(context_->schedule.opening_seed(fixture));
  match.record.fixture = fixture;
  match.record.reply_times.clear();
  for (const BotId bot : fixture.seating) {
    ++match.agents.emplace_back(*this, match, context_->client(bot)).client().matches_in_hand;
  }
  for (const Seat seat : SeatSet::first(game_->rules().players)) {
    match.loop.seat(seat, match.agents[index(seat)]);
    announce(match, seat);
  }
  match.loop.advance();
  record_if_over(match);
}

bool MatchRunner::take(Client& client, const v1::Reply& reply, Time now) {
  RunningMatch* const match = requests_.find(client, reply.id());
  if (match == nullptr) return false;
  now_ = now;
  requests_.close(*match);
  client.note_reply(reply.id(), now - match->sent);
  const auto time = std::min<std::uint64_t>(proto::to_microseconds(now - match->sent), UINT32_MAX);
  match->record.reply_times.push_back(
      {match->loop.referee().asked(), static_cast<std::uint32_t>(time)});
  match->loop.take(proto::read_reply(reply));
  record_if_over(*match);
  return true;
}

void MatchRunner::resend_matches(BotId bot, Time now) {
  if (context_->client(bot).matches_in_hand == 0) return;
  now_ = now;
  for (RunningMatch& match : requests_.slots()) {
    const auto& seating = match.record.fixture.seating;
    const auto seat = std::ranges::find(seating, bot);
    if (match.agents.empty() || seat == seating.end()) continue;
    announce(match, static_cast<Seat>(seat - seating.begin()));
    if (match.agent_asked().client().id == bot) match.loop.advance();
  }
}

void MatchRunner::stop_waiting_for(BotId bot, Time now) {
  if (context_->client(bot).matches_in_hand == 0) return;
  now_ = now;
  for (RunningMatch& match : requests_.slots()) {
    if (match.agents.empty() || match.agent_asked().client().id != bot) continue;
    if (match.is_open()) requests_.close(match);
    match.loop.advance();
    record_if_over(match);
  }
}

void MatchRunner::on_time(Time now) {
  now_ = now;
  while (RunningMatch* const match = requests_.overdue(now)) {
    const Client& client = *match->asked;
    client.expect_late_reply();
    requests_.close(*match);
    match->loop.time_out(client.ready ? Reason::late : client.absence);
    record_if_over(*match);
  }
}

void MatchRunner::inspect(std::size_t count,
                          const std::function<void(const Fixture&, const Referee&)>& visit) const {
  for (const RunningMatch& match : requests_.slots()) {
    if (match.agents.empty()) continue;
    if (count-- == 0) return;
    visit(match.record.fixture, match.loop.referee());
  }
}

void MatchRunner::announce(const RunningMatch& match, Seat seat) {
  boost::container::static_vector<std::string_view, max_players> names;
  for (const SeatAgent& agent : match.agents) names.emplace_back(agent.client().name);
  match.agents[index(seat)].announce(match.loop.referee(), {names.data(), names.size()}, seat,
                                     context_->schedule.seat_seed(match.record.fixture, seat));
}

/// A request whose clock already runs is sent again, with the time that is left.
std::optional<Reply> MatchRunner::ask(RunningMatch& match) {
  const SeatAgent& agent = match.agent_asked();
  const Presence presence = context_->attendance[agent.client().id];
  if (presence == Presence::gone) return agent.client().absence;
  if (presence == Presence::present) {
    if (!match.is_open()) requests_.open(match, agent.client(), now_, context_->plan.move_time);
    match.sent = now_;
    agent.send(agent.request(match.loop.referee(), match.id, match.deadline - now_));
  }
  return std::nullopt;
}

void MatchRunner::record_if_over(RunningMatch& match) {
  if (!match.loop.referee().finished()) return;
  match.record.verdicts = match.loop.referee().verdicts();
  match.agents.clear();
  free_.push_back(&match);
  for (const BotId bot : match.record.fixture.seating) {
    --context_->client(bot).matches_in_hand;
    on_free_(bot);
  }
  context_->recorder.add(match.record);
}

}  // namespace ghost::sim
