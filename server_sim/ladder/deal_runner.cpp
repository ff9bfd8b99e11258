#include "server_sim/ladder/deal_runner.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

DealRunner::DealRunner(const LadderSettings& settings, LadderResults& results,
                       OpponentPicker& picker, Tournament& tournament)
    : settings_{&settings},
      results_{&results},
      picker_{&picker},
      tournament_{&tournament},
      seats_(results.tally().plan().rules.players),
      rate_limiter_{settings.idle_rate, results.tally().plan().deal_size()} {}

void DealRunner::on_available(Client& client, bool is_house_bot, Time now) {
  available_[client.id] = {.client = &client, .is_house_bot = is_house_bot, .last_led = now};
  next_try_ = now;
}

void DealRunner::on_unavailable(const Client& client) {
  available_.erase(client.id);
  if (client.deals_in_hand == 0) return;
  for (auto& [number, deal] : deals_) std::erase(deal.to_tell, &client);
}

bool DealRunner::has_room(const Player& player) {
  constexpr std::uint32_t most_for_a_guest = 4;
  const Client& client = *player.client;
  return client.can_take_match() &&
         (client.max_matches == 0 || client.deals_in_hand < client.max_matches) &&
         (player.is_house_bot || client.deals_in_hand < most_for_a_guest);
}

bool DealRunner::is_settled(BotId bot) const {
  return static_cast<double>(results_->tally().bots()[index(bot)].totals().matches) >=
         static_cast<double>(settings_->settled_after) * picker_->weight(bot);
}

/// Settled bots take turns, the less certain ones more often.
std::vector<BotId> DealRunner::leaders_by_need(Time now) const {
  std::vector<std::tuple<bool, double, BotId>> queue;
  for (const auto& [bot, player] : available_) {
    if (leading_.contains(bot) || !has_room(player)) continue;
    if (is_settled(bot) && !rate_limiter_.allows(player.has_just_arrived, now)) continue;
    const std::chrono::duration<double> waited = now - player.last_led + 1s;
    queue.emplace_back(player.has_just_arrived, picker_->need(bot) * waited.count(), bot);
  }
  std::ranges::sort(queue, std::greater{});
  std::vector<BotId> leaders;
  leaders.reserve(queue.size());
  for (const auto& [has_just_arrived, need, bot] : queue) leaders.push_back(bot);
  return leaders;
}

void DealRunner::start_deals(Time now) {
  if (now < next_wake()) return;
  // Clocks count from `now`, so one event must not spend long on starting deals.
  int starts_left = 32;
  for (const BotId bot : leaders_by_need(now)) {
    Player& leader = available_.at(bot);
    const bool is_paced = is_settled(bot);
    if (!has_room(leader) || (is_paced && !rate_limiter_.allows(leader.has_just_arrived, now)))
      continue;
    if (!start_deal(leader, now)) break;
    if (is_paced) rate_limiter_.count_deal(now);
    if (--starts_left == 0) return;
  }
  // A congested link gives no event when it clears, so it is looked at again after a second.
  next_try_ = rate_limiter_.due() > now ? std::min(rate_limiter_.due(), now + 1s) : now + 1s;
}

bool DealRunner::start_deal(Player& leader, Time now) {
  std::vector<OpponentPicker::Candidate> candidates;
  for (const auto& [bot, player] : available_) {
    if (has_room(player)) candidates.push_back({bot, player.client->deals_in_hand});
  }
  if (candidates.size() < seats_) return false;

  const std::uint64_t number = results_->open_deal();
  Deal& deal = deals_[number] = {leader.client->id};
  for (const BotId bot : picker_->table_for(deal.leader, candidates)) {
    Player& player = available_.at(bot);
    player.has_just_arrived = false;
    ++player.client->deals_in_hand;
    deal.table.push_back(player.client);
  }
  leader.last_led = now;
  leading_.insert(deal.leader);
  start_match(number * seats_, now);
  return true;
}

void DealRunner::start_match(std::uint64_t number, Time now) {
  Fixture fixture{.number = number, .deal = number / seats_};
  const Deal& deal = deals_.at(fixture.deal);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    fixture.seating.push_back(deal.table[(seat + number) % seats_]->id);
  }
  tournament_->start(fixture, now);
}

void DealRunner::on_played(const MatchRecord& match) {
  Deal& deal = deals_.at(match.fixture.deal);
  deal.to_tell.clear();
  std::ranges::copy_if(deal.table, std::back_inserter(deal.to_tell), &Client::ready);
  results_->add(match);
}

std::vector<Client*> DealRunner::on_stored(const MatchRecord& match, Time now) {
  const auto deal = deals_.find(match.fixture.deal);
  v1::ServerMessage end;
  write_match_end(match.fixture.number, final_scoreboard(results_->tally().plan().rules, match),
                  static_cast<int>(seats_), end);
  for (const Client* client : deal->second.to_tell) client->send(end);
  picker_->learn(match);

  if (const std::uint64_t next = match.fixture.number + 1; next % seats_ != 0) {
    start_match(next, now);
    return {};
  }
  leading_.erase(deal->second.leader);
  std::vector<Client*> table = std::move(deal->second.table);
  for (Client* client : table) --client->deals_in_hand;
  deals_.erase(deal);
  next_try_ = now;
  return table;
}

}  // namespace ghost::sim
