#include "server_sim/load/load_test.hpp"

#include <algorithm>

namespace ghost::sim {

using namespace std::chrono_literals;

LoadTest::LoadTest(const LoadSettings& settings, const Game& game, const CipherJobSet& jobs,
                   std::span<Client* const> clients, std::function<Time()> clock)
    : settings_{settings},
      jobs_{&jobs},
      clients_{clients},
      clock_{std::move(clock)},
      matches_{game, settings.seed} {}

void LoadTest::on_absent(Client& client, Time now) {
  for (Slot& slot : slots_) {
    if (slot.match.client != &client) continue;
    if (slot.id != 0) complete(slot, RequestOutcome::timed_out, now);
    vacant_.splice(vacant_.end(), idle_, idle_.iterator_to(slot));
    slot.match.client = nullptr;
  }
  client.matches_in_hand = 0;
  next_wake_ = {};
}

bool LoadTest::on_reply(Client& client, const v1::Reply& reply, Time now) {
  Slot* const slot = open_slot(client, reply.id(), false);
  if (slot == nullptr) return false;
  client.last_reply_id = reply.id();
  client.last_reply_time = now - slot->request.sent;
  // Replies hardly differ in size, so a sample will do.
  if (slot->number == 0) reply_bytes_ = reply.ByteSizeLong() + 3;
  const bool challenge = is_short(challenges_, settings_.challenges);
  complete(
      *slot,
      matches_.take(slot->match, reply, challenge) ? RequestOutcome::good : RequestOutcome::illegal,
      now);
  if (slot->match.referee->question() == Question::word) ++challenges_;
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
  if (in_request_.empty() && sending >= pacer_->end() && pacer_->next_due(sending) == net::never) {
    end_stage(sending);
  }
}

void LoadTest::on_time(Time now) {
  // Being woken late is the generator's fault, too.
  if (next_wake_ != Time{} && next_wake_ < now - 1ms) stages_.back().note_busy(now - next_wake_);
  while (!in_request_.empty() && now - in_request_.front().request.sent >= settings_.move_time) {
    Slot& slot = in_request_.front();
    slot.match.client->expect_late_reply();
    if (slot.request.kind != RequestKind::cipher) matches_.time_out(slot.match);
    complete(slot, RequestOutcome::timed_out, now);
  }
  on_idle(now);
}

void LoadTest::cut_short(Time now) {
  if (std::exchange(finished_, true) || !pacer_) return;
  while (!in_request_.empty()) complete(in_request_.front(), RequestOutcome::timed_out, now);
  const Time until = std::min(now, pacer_->end());
  stages_.back().close(until, pacer_->missed(until));
}

MessageSizes LoadTest::message_sizes() const {
  const std::uint64_t turns = requests_ - ciphers_;
  return {std::max<std::size_t>(1, matches_.bytes_sent() / std::max<std::uint64_t>(1, turns)),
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
  next_wake_ = std::min(next_wake_, in_request_.empty()
                                        ? std::max(pacer_->end(), now + 1ms)
                                        : in_request_.front().request.sent + settings_.move_time);
}

LoadTest::Slot* LoadTest::find_slot() {
  if (in_request_.size() >= settings_.pace.concurrency) return nullptr;
  // Every connection gets its share of the load, however light that is.
  const bool all_have_one = in_request_.size() + idle_.size() >= clients_.size();
  Client* const client = idle_.empty() || !all_have_one ? find_client() : nullptr;
  if (client != nullptr) {
    if (vacant_.empty()) {
      vacant_.push_back(slots_.emplace_back());
      slots_.back().number = slots_.size() - 1;
    }
    idle_.splice(idle_.begin(), vacant_, vacant_.begin());
    ++client->matches_in_hand;
    matches_.begin(idle_.front().match, *client);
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
  in_request_.splice(in_request_.end(), idle_, idle_.iterator_to(slot));
  slot.id = ids_.next(slot.number);
  RequestKind kind = RequestKind::cipher;
  if (is_short(ciphers_, settings_.ciphers)) {
    slot.job = static_cast<int>(ciphers_++ % jobs_->size());
    slot.match.client->tell(jobs_->message(slot.job, slot.id, settings_.move_time));
  } else {
    kind = slot.match.referee->question() == Question::word ? RequestKind::challenge
                                                            : RequestKind::move;
    matches_.ask(slot.match, slot.id, settings_.move_time);
  }
  ++requests_;
  slot.request = {kind, due, now};
  stages_.back().note_sent(slot.request);
}

LoadTest::Slot* LoadTest::open_slot(const Client& client, std::uint64_t id, bool is_cipher) {
  const std::size_t number = RequestIds::slot_of(id);
  if (id == 0 || number >= slots_.size()) return nullptr;
  Slot& slot = slots_[number];
  const bool fits = slot.id == id && slot.match.client == &client &&
                    (slot.request.kind == RequestKind::cipher) == is_cipher;
  return fits ? &slot : nullptr;
}

void LoadTest::complete(Slot& slot, RequestOutcome outcome, Time now) {
  stages_.back().note_outcome(slot.request, outcome, now);
  slot.id = 0;
  idle_.splice(idle_.end(), in_request_, in_request_.iterator_to(slot));
}

bool LoadTest::is_short(std::uint64_t count, double share) const {
  return static_cast<double>(count) < share * static_cast<double>(requests_ + 1) - 0.5;
}

}  // namespace ghost::sim
