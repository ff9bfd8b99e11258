#include "server_sim/load/load_test.hpp"

#include "proto/convert.hpp"
#include "server_sim/load/request_log.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

LoadTest::LoadTest(const LoadSettings& settings, const Game& game, const CipherJobSet& jobs,
                   std::span<Client* const> clients, std::function<Time()> clock)
    : settings_{settings},
      jobs_{&jobs},
      clients_{clients},
      clock_{std::move(clock)},
      context_{game, settings.seed} {}

void LoadTest::on_absent(Client& client, Time now) {
  for (Slot& slot : in_flight_.slots()) {
    if (slot.client != &client) continue;
    if (slot.is_open()) complete(slot, RequestOutcome::timed_out, now);
    vacant_.splice(vacant_.end(), idle_, idle_.iterator_to(slot));
    slot.client = nullptr;
  }
  client.matches_in_hand = 0;
  next_wake_ = {};
}

bool LoadTest::on_reply(Client& client, const v1::Reply& reply, Time now) {
  Slot* const slot = open_slot(client, reply.id(), false);
  if (slot == nullptr) return false;
  client.note_reply(reply.id(), now - slot->sent);
  // Replies hardly differ in size, so a sample will do.
  if (slot->number == 0) reply_bytes_ = reply.ByteSizeLong() + 3;
  const bool challenge = is_below_share(challenges_, settings_.challenges);
  const bool is_legal = slot->match.take(reply, challenge);
  complete(*slot, is_legal ? RequestOutcome::good : RequestOutcome::illegal, now);
  if (slot->match.is_challenged()) ++challenges_;
  return true;
}

bool LoadTest::on_answer(Client& client, const v1::CipherAnswer& answer, Time now) {
  Slot* const slot = open_slot(client, answer.id(), true);
  if (slot == nullptr) return false;
  switch (jobs_->judge(slot->job, answer)) {
    case CipherOutcome::correct: complete(*slot, RequestOutcome::good, now); break;
    case CipherOutcome::wrong: complete(*slot, RequestOutcome::illegal, now); break;
    default: complete(*slot, RequestOutcome::declined, now);
  }
  return true;
}

void LoadTest::on_idle(Time now) {
  if (finished_) return;
  if (!pacer_) begin_stage(settings_.pace, now);
  const Time sending = clock_();
  if (next_wake_ != Time{}) stages_.back().note_wake(next_wake_, sending);
  send_due(sending);
  // For a fixed rate, what matters is whether the generator kept up.
  if (settings_.pace.rate > 0) stages_.back().note_busy(clock_() - now);
  if (in_flight_.open_count() == 0 && sending >= pacer_->end() &&
      pacer_->next_due(sending) == net::never) {
    end_stage(sending);
  }
}

void LoadTest::on_time(Time now) {
  // A late timer also counts as the load generator's busy time.
  if (next_wake_ != Time{} && next_wake_ < now - 1ms) stages_.back().note_busy(now - next_wake_);
  while (Slot* const slot = in_flight_.overdue(now)) {
    slot->client->expect_late_reply();
    if (slot->request.kind != RequestKind::cipher) slot->match.time_out();
    complete(*slot, RequestOutcome::timed_out, now);
  }
  on_idle(now);
}

void LoadTest::restart(const LoadSettings& settings, Time now) {
  settings_ = settings;
  stages_.clear();
  finished_ = is_complete_ = false;
  begin_stage(settings_.pace, now);
}

void LoadTest::cut_short(Time now) {
  if (std::exchange(finished_, true) || !pacer_) return;
  while (Slot* const slot = in_flight_.overdue(net::never))
    complete(*slot, RequestOutcome::timed_out, now);
  const Time until = std::min(now, pacer_->end());
  stages_.back().close(until, pacer_->missed(until));
}

MessageSizes LoadTest::message_sizes() const {
  const std::uint64_t turns = requests_ - ciphers_;
  return {
      std::max<std::size_t>(1, context_.messages.bytes_sent / std::max<std::uint64_t>(1, turns)),
      reply_bytes_};
}

void LoadTest::begin_stage(const Pace& pace, Time now) {
  pacer_.emplace(pace, now);
  stages_.emplace_back(pace, now);
  next_wake_ = {};
}

void LoadTest::end_stage(Time now) {
  Measurement& stage = stages_.back();
  stage.close(pacer_->end(), pacer_->missed(pacer_->end()));
  Pace pace = stage.pace();
  const bool all_are_there = std::ranges::all_of(clients_, &Client::ready);
  const auto rate = settings_.sweep_p99 > 0s && all_are_there
                        ? sweep_.next(pace.rate, holds(stage, settings_.sweep_p99))
                        : std::nullopt;
  finished_ = !rate;
  is_complete_ = finished_ && all_are_there;
  if (finished_) return;
  pace.rate = *rate;
  begin_stage(pace, now);
}

void LoadTest::send_due(Time now) {
  // A long burst would hold up its own first requests, and the replies that wait to be read.
  constexpr int longest_burst = 2048;
  Time due = pacer_->next_due(now);
  bool has_room = true;
  for (int burst = 0; burst < longest_burst && due <= now; ++burst) {
    Slot* const slot = find_slot();
    has_room = slot != nullptr;
    if (!has_room) break;
    send(*slot, due, now);
    pacer_->take();
    due = pacer_->next_due(now);
  }
  next_wake_ = has_room ? std::max(due, now) : net::never;
  next_wake_ =
      std::min(next_wake_, in_flight_.open_count() == 0 ? std::max(pacer_->end(), now + 1ms)
                                                        : in_flight_.next_deadline());
}

LoadTest::Slot* LoadTest::find_slot() {
  if (in_flight_.open_count() >= settings_.pace.concurrency) return nullptr;
  // Every connection gets its share of the load, however light that is.
  const bool all_have_one = in_flight_.open_count() + idle_.size() >= clients_.size();
  Client* const client = idle_.empty() || !all_have_one ? find_client() : nullptr;
  if (client != nullptr) {
    if (vacant_.empty()) vacant_.push_back(in_flight_.add_slot(*context_.game));
    idle_.splice(idle_.begin(), vacant_, vacant_.begin());
    ++client->matches_in_hand;
    idle_.front().client = client;
    idle_.front().match.begin(context_, *client);
  }
  return idle_.empty() ? nullptr : &idle_.front();
}

Client* LoadTest::find_client() {
  for (std::size_t tried = 0; tried < clients_.size(); ++tried) {
    Client* const client = clients_[next_client_++ % clients_.size()];
    if (client->ready && client->can_take_match()) return client;
  }
  return nullptr;
}

void LoadTest::send(Slot& slot, Time due, Time now) {
  idle_.erase(idle_.iterator_to(slot));
  in_flight_.open(slot, *slot.client, now, settings_.move_time);
  RequestKind kind = RequestKind::cipher;
  if (is_below_share(ciphers_, settings_.ciphers)) {
    slot.job = static_cast<int>(ciphers_++ % jobs_->size());
    slot.client->send(jobs_->message(slot.job, slot.id, settings_.move_time));
  } else {
    kind = slot.match.is_challenged() ? RequestKind::challenge : RequestKind::move;
    slot.match.ask(slot.id, settings_.move_time);
  }
  ++requests_;
  slot.request = {kind, due, now};
  stages_.back().note_sent(slot.request);
}

LoadTest::Slot* LoadTest::open_slot(const Client& client, std::uint64_t id, bool is_cipher) {
  Slot* const slot = in_flight_.find(client, id);
  return slot != nullptr && (slot->request.kind == RequestKind::cipher) == is_cipher ? slot
                                                                                     : nullptr;
}

void LoadTest::complete(Slot& slot, RequestOutcome outcome, Time now) {
  stages_.back().note_outcome(slot.request, outcome, now);
  if (const Time start = stages_.back().start();
      settings_.requests != nullptr && slot.request.due >= start) {
    settings_.requests->add({slot.request.due - start, slot.request.sent - start, now - start,
                             slot.request.kind, outcome, settings_.pace.slices.are_baselines(),
                             static_cast<std::uint8_t>(stages_.size() - 1)});
  }
  in_flight_.close(slot);
  idle_.push_back(slot);
}

bool LoadTest::is_below_share(std::uint64_t count, double share) const {
  return static_cast<double>(count) < share * static_cast<double>(requests_ + 1) - 0.5;
}

}  // namespace ghost::sim
