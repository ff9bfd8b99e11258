#include "server_sim/tournament/match_runner.hpp"

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"
#include "proto/convert.hpp"

namespace ghost::sim {
namespace {

void note_rejected(MatchRecord& record, int round, const v1::Reply& reply,
                   std::string_view remark = "") {
  constexpr std::size_t longest_text = 200;
  std::string text = printable(std::string_view{reply.text()}.substr(0, longest_text));
  // With no action, the text is a line bot's own line.
  if (reply.action() != v1::Reply::ACTION_UNSPECIFIED) {
    const std::string& name = v1::Reply::Action_Name(reply.action());
    const std::string action = name.empty()
                                   ? fmt::format("action {}", static_cast<int>(reply.action()))
                                   : to_lower(name.substr(name.find('_') + 1));
    text = fmt::format("{} '{}'", action, text);
  }
  text = printable(text.append(remark).substr(0, RejectedReply::max_bytes - 12));
  const auto later = std::ranges::upper_bound(record.rejected, round, {}, &RejectedReply::round);
  record.rejected.insert(later, {round, std::move(text)});
}

}  // namespace

MatchRunner::SeatAgent::SeatAgent(MatchRunner& its_runner, RunningMatch& its_match, Client& client)
    : RemoteAgent{its_runner.messages_, client, its_match.record.fixture.number},
      runner{&its_runner},
      match{&its_match} {}

MatchRunner::MatchRunner(const TournamentPlan& plan, const Game& game, MatchSeeds seeds,
                         std::span<Client* const> clients, RunnerSettings settings,
                         MatchOwner& owner, const cli::Log& log)
    : plan_{&plan},
      game_{&game},
      seeds_{std::move(seeds)},
      clients_{clients},
      owner_{&owner},
      log_{&log},
      attendance_{clients.size(), settings.policy},
      messages_{game},
      queue_{clients.size(), settings.max_thinking},
      missed_(clients.size()) {}

Client& MatchRunner::least_busy(BotId bot) const {
  const auto load = [&](const Client* of) {
    return std::pair{attendance_[of->id], of->matches_in_hand};
  };
  Client* best = &client(bot);
  for (Client* copy : client(bot).copies) best = load(copy) < load(best) ? copy : best;
  return *best;
}

void MatchRunner::start(const Fixture& fixture, Time now) {
  now_ = now;
  if (free_.empty()) free_.push_back(&requests_.add_slot(*game_));
  RunningMatch& match = *free_.back();
  free_.pop_back();
  match.loop.reset(seeds_.opening(fixture));
  match.record.fixture = fixture;
  match.record.reply_times.clear();
  match.record.rejected.clear();
  match.record.substitutions.clear();
  match.watchers = {};
  for (const BotId bot : fixture.seating) {
    Client& seated = match.agents.emplace_back(*this, match, least_busy(bot)).client();
    ++seated.matches_in_hand;
    seated.wanted_opponent.reset();
  }
  for (const Seat seat : SeatSet::first(game_->rules().players)) {
    match.loop.seat(seat, match.agents[index(seat)]);
    announce(match, seat);
  }
  match.loop.advance();
  record_if_over(match);
}

bool MatchRunner::take(Client& client, const v1::Reply& reply, Time now) {
  now_ = now;
  RunningMatch* const match = requests_.find(client, reply.id());
  if (match == nullptr) {
    take_late_reply(client.id, reply);
    return false;
  }
  requests_.close(*match);
  queue_.release(client.id);
  client.note_reply(reply.id(), now - match->sent);
  const auto time = std::min<std::uint64_t>(proto::to_microseconds(now - match->sent), UINT32_MAX);
  match->record.reply_times.push_back(
      {match->loop.referee().asked(), static_cast<std::uint32_t>(time)});
  const auto turn = Substitution::at(match->loop.referee().asked(), match->loop.referee().round());
  // The people must hear of it before they hear what follows from it.
  if (reply.by_substitute()) {
    for (const SeatAgent& agent : match->agents) agent.send_substitution(turn);
  }
  if (!take_reply(match->loop, reply)) {
    note_rejected(match->record, turn.round, reply);
  } else if (reply.by_substitute()) {
    match->record.substitutions.push_back(turn);
  }
  record_if_over(*match);
  return true;
}

/// A match that has ended is stored already, so a reply that comes after that is not kept.
void MatchRunner::take_late_reply(BotId bot, const v1::Reply& reply) {
  MissedRequest& missed = missed_[index(bot)];
  if (missed.id == 0 || missed.id != reply.id()) return;
  missed.id = 0;
  queue_.on_late_reply(bot);
  MatchRecord& record = missed.match->record;
  if (missed.match->agents.empty() || record.fixture.number != missed.match_number) return;
  note_rejected(record, missed.round, reply, " after " + format_measured(now_ - missed.sent));
}

void MatchRunner::announce_end(const MatchRecord& match, Client& client) {
  RemoteAgent{messages_, client, match.fixture.number}.send_verdict(
      match.verdicts.back(), final_scoreboard(game_->rules(), match));
}

void MatchRunner::on_ready(const Client& client, Time now) {
  const BotId bot = client.id;
  attendance_.arrive(bot, now);
  if (client.is_person) let_think_freely(bot);
  if (client.matches_in_hand == 0) return;
  now_ = now;
  for (RunningMatch& match : requests_.slots()) {
    const auto agent = std::ranges::find(match.agents, bot,
                                         [](const SeatAgent& seat) { return seat.client().id; });
    if (agent == match.agents.end()) continue;
    announce(match, static_cast<Seat>(agent - match.agents.begin()));
    if (match.agent_asked().client().id == bot) match.loop.advance();
  }
}

void MatchRunner::on_absent(const Client& client, Time now) {
  attendance_.depart(client.id, now);
  queue_.on_absent(client.id);
}

void MatchRunner::give_up_on(BotId bot, Time now) {
  if (attendance_[bot] != Presence::away) return;
  log_->warning("{} is gone, and forfeits its turns until it is back", client(bot).name);
  attendance_.give_up_on(bot);
  now_ = now;
  for (RunningMatch& match : requests_.slots()) {
    if (match.agents.empty() || match.agent_asked().client().id != bot) continue;
    if (match.is_open()) requests_.close(match);
    match.loop.advance();
    record_if_over(match);
  }
  queue_.release(bot);
  owner_->on_gone(bot, now);
}

void MatchRunner::on_crash(BotId bot, Time now) {
  now_ = now;
  attendance_.await_start(bot);
  for (RunningMatch& match : requests_.slots()) {
    if (match.asked != &client(bot)) continue;
    requests_.close(match);
    match.loop.time_out(client(bot).absence);
    record_if_over(match);
  }
  queue_.release(bot);
}

void MatchRunner::send_queued(Time now) {
  now_ = now;
  while (const auto slot = queue_.pop()) send_request(requests_.slots()[*slot]);
}

void MatchRunner::on_time(Time now) {
  now_ = now;
  queue_.on_time(now);
  while (RunningMatch* const match = requests_.overdue(now)) {
    Client& client = *clients_[index(match->asked->id)];
    client.expect_late_reply();
    client.note_time(now - match->sent);
    missed_[index(client.id)] = {match->id, match, match->record.fixture.number,
                                 match->loop.referee().round().number, match->sent};
    requests_.close(*match);
    if (client.ready) {
      queue_.on_timeout(client.id, now);
    } else {
      queue_.release(client.id);
    }
    match->loop.time_out(client.ready ? Reason::late : client.absence);
    record_if_over(*match);
  }
  while (const auto bot = attendance_.overdue(now)) give_up_on(*bot, now);
}

void MatchRunner::inspect(std::size_t count,
                          const std::function<void(const Fixture&, const Referee&)>& visit) const {
  for (const RunningMatch& match : requests_.slots()) {
    if (match.agents.empty() || !match.record.fixture.is_rated) continue;
    if (count-- == 0) return;
    visit(match.record.fixture, match.loop.referee());
  }
}

void MatchRunner::announce(RunningMatch& match, Seat seat) {
  if (match.agents[index(seat)].client().features.contains(v1::FEATURE_TURNS))
    match.watchers.insert(seat);
  boost::container::static_vector<std::string_view, max_players> names;
  for (const SeatAgent& agent : match.agents) names.emplace_back(agent.client().entrant().name);
  match.agents[index(seat)].announce(match.loop.referee(), {names.data(), names.size()}, seat,
                                     seeds_.seat(match.record.fixture, seat));
  for (const Substitution& turn : match.record.substitutions)
    match.agents[index(seat)].send_substitution(turn);
}

std::optional<Reply> MatchRunner::ask(RunningMatch& match) {
  const Client& client = match.agent_asked().client();
  const Presence presence = attendance_[client.id];
  if (presence == Presence::gone) return client.absence;
  if (presence == Presence::away) return std::nullopt;
  if (client.answers_concurrently || match.is_open()) {
    send_request(match);
  } else {
    queue_.push(client.id, match.number);
  }
  return std::nullopt;
}

/// A request whose clock already runs is sent again, with the time that is left.
void MatchRunner::send_request(RunningMatch& match) {
  const SeatAgent& agent = match.agent_asked();
  if (!match.is_open()) requests_.open(match, agent.client(), now_, move_time_of(agent.client()));
  match.sent = now_;
  const auto& message = agent.request(match.loop.referee(), match.id, match.deadline - now_);
  agent.send(message);
  if (!match.watchers.empty()) show_turn(match, message.request());
}

void MatchRunner::show_turn(const RunningMatch& match, const v1::Request& request) {
  const Seat asked = match.loop.referee().asked();
  v1::ServerMessage message;
  message.mutable_turn()->set_seat(index(asked));
  v1::Request& shown = *message.mutable_turn()->mutable_request() = request;
  shown.clear_id();
  shown.clear_last_reply_id();
  shown.clear_last_reply_us();
  for (const Seat seat : match.watchers) {
    if (seat != asked) match.agents[index(seat)].send(message);
  }
}

Duration MatchRunner::move_time_of(const Client& client) const {
  if (client.own_move_time > Duration{}) return client.own_move_time;
  return plan_->time_for_reply(client.is_person);
}

void MatchRunner::record_if_over(RunningMatch& match) {
  if (!match.loop.referee().finished()) return;
  match.record.verdicts = match.loop.referee().verdicts();
  boost::container::static_vector<Client*, max_players> seated;
  for (const SeatAgent& agent : match.agents)
    --seated.emplace_back(&agent.client())->matches_in_hand;
  match.agents.clear();
  free_.push_back(&match);
  owner_->on_match_over(match.record, {seated.data(), seated.size()});
}

}  // namespace ghost::sim
