#include "server_sim/ladder/deal_runner.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

namespace {

/// Differences in pace below this are noise.
constexpr Duration quick_pace = 500us;

}  // namespace

DealRunner::DealRunner(const LadderSettings& settings, LadderResults& results,
                       OpponentPicker& picker, MatchRunner& matches)
    : settings_{&settings},
      results_{&results},
      picker_{&picker},
      matches_{&matches},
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
         (player.is_house_bot || client.deals_in_hand - player.slow_deals < most_for_a_guest);
}

/// A bot that has not replied yet may be as slow as any.
Duration DealRunner::pace_of(const Client& client) const {
  return client.pace.value_or(results_->tally().plan().move_time);
}

bool DealRunner::is_much_slower(const Client& other, const Client& own) const {
  return pace_of(other) > 2 * pace_of(own) + quick_pace;
}

/// A bot that has not replied yet may also be as quick as any.
bool DealRunner::is_slow_for(const Deal& deal, const Client& client) const {
  return !client.pace || std::ranges::any_of(deal.table, [&](const Client* other) {
    return is_much_slower(*other, client);
  });
}

/// Paces change, so which deals are slow is worked out afresh.
void DealRunner::count_deals() {
  is_one_held_up_ = false;
  for (auto& [bot, player] : available_) {
    player.slow_deals = 0;
    player.led = 0;
    player.leads_at_own_pace = false;
  }
  for (const auto& [number, deal] : deals_) count(deal);
}

void DealRunner::count(const Deal& deal) {
  for (const Client* client : deal.table) {
    const auto found = available_.find(client->id);
    if (found == available_.end()) continue;
    Player& player = found->second;
    const bool is_slow = is_slow_for(deal, *client);
    if (is_slow && client->pace && ++player.slow_deals == client->max_matches)
      is_one_held_up_ = true;
    if (client->id != deal.leader) continue;
    ++player.led;
    player.leads_at_own_pace |= !is_slow;
  }
}

/// Too few for a table if the leader has to wait.
std::vector<OpponentPicker::Candidate> DealRunner::candidates_for(const Player& leader,
                                                                  Time now) const {
  const auto keeps_up = [&](const auto& entry) {
    return !is_much_slower(*entry.second.client, *leader.client);
  };
  const bool takes_slower =
      leader.led == 0 && std::cmp_less(std::ranges::count_if(available_, keeps_up), seats_);
  const bool may_hold_up = !is_one_held_up_ && now >= next_hold_up_;
  std::vector<OpponentPicker::Candidate> candidates;
  for (const auto& entry : available_) {
    const auto& [bot, player] = entry;
    const Client& client = *player.client;
    const bool would_be_held_up =
        player.slow_deals + 1 == client.max_matches && is_much_slower(*leader.client, client);
    if (!has_room(player) || (would_be_held_up && !may_hold_up)) continue;
    if (takes_slower || keeps_up(entry))
      candidates.push_back({bot, client.deals_in_hand - player.slow_deals});
  }
  return candidates;
}

bool DealRunner::is_settled(BotId bot) const {
  return static_cast<double>(results_->tally().bots()[index(bot)].totals().matches) >=
         static_cast<double>(settings_->settled_after) * picker_->weight(bot);
}

/// Settled bots take turns, the less certain ones more often.
std::vector<BotId> DealRunner::leaders_by_need(Time now) const {
  std::vector<std::tuple<bool, double, BotId>> queue;
  for (const auto& [bot, player] : available_) {
    const int most_led = player.client->pace ? 3 : 1;
    if (player.leads_at_own_pace || player.led >= most_led || !has_room(player)) continue;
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
  count_deals();
  for (const BotId bot : leaders_by_need(now)) {
    if (!results_->can_open_deal()) {
      next_try_ = now + 5ms;
      return;
    }
    Player& leader = available_.at(bot);
    const bool is_paced = is_settled(bot);
    if (!has_room(leader) || (is_paced && !rate_limiter_.allows(leader.has_just_arrived, now)))
      continue;
    if (!start_deal(leader, now)) continue;
    if (is_paced) rate_limiter_.count_deal(now);
    if (--starts_left == 0) return;
  }
  // No event says that a congested link has cleared, or that a newcomer has shown its pace.
  const bool has_newcomer = std::ranges::any_of(available_, [](const auto& entry) {
    return !entry.second.client->pace && entry.second.led > 0;
  });
  const Time again = now + (has_newcomer ? 50ms : 1s);
  next_try_ = rate_limiter_.due() > now ? std::min(rate_limiter_.due(), again) : again;
}

bool DealRunner::start_deal(Player& leader, Time now) {
  const std::vector<OpponentPicker::Candidate> candidates = candidates_for(leader, now);
  if (candidates.size() < seats_) return false;

  const std::uint64_t number = results_->open_deal();
  Deal& deal = deals_[number] = {.leader = leader.client->id, .start = now};
  for (const BotId bot : picker_->table_for(deal.leader, candidates)) {
    Player& player = available_.at(bot);
    player.has_just_arrived = false;
    ++player.client->deals_in_hand;
    deal.table.push_back(player.client);
  }
  leader.last_led = now;
  count(deal);
  start_match(number * seats_, now);
  return true;
}

void DealRunner::start_match(std::uint64_t number, Time now) {
  Fixture fixture{.number = number, .deal = number / seats_};
  const Deal& deal = deals_.at(fixture.deal);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    fixture.seating.push_back(deal.table[(seat + number) % seats_]->id);
  }
  matches_->start(fixture, now);
}

void DealRunner::on_played(const MatchRecord& match) {
  Deal& deal = deals_.at(match.fixture.deal);
  deal.to_tell.clear();
  std::ranges::copy_if(deal.table, std::back_inserter(deal.to_tell), &Client::ready);
  results_->add(match);
}

std::vector<Client*> DealRunner::on_stored(const MatchRecord& match, Time now) {
  const auto deal = deals_.find(match.fixture.deal);
  for (Client* client : deal->second.to_tell) matches_->announce_end(match, *client);
  picker_->learn(match);

  if (const std::uint64_t next = match.fixture.number + 1; next % seats_ != 0) {
    start_match(next, now);
    return {};
  }
  for (const Client* client : deal->second.table) {
    // Otherwise slow bots that fill the processors would hold it up.
    if (pace_of(*client) < results_->tally().plan().move_time / 100)
      matches_->let_think_freely(client->id);
    if (client->deals_in_hand != client->max_matches || !is_slow_for(deal->second, *client))
      continue;
    constexpr int free_time_per_slow_time = 9;
    next_hold_up_ =
        std::max(next_hold_up_, now + free_time_per_slow_time * (now - deal->second.start));
  }
  std::vector<Client*> table = std::move(deal->second.table);
  for (Client* client : table) --client->deals_in_hand;
  deals_.erase(deal);
  next_try_ = now;
  return table;
}

}  // namespace ghost::sim
