#include "server_sim/load/load_test.hpp"

#include <algorithm>

namespace ghost::sim {

using namespace std::chrono_literals;

LoadTest::LoadTest(const LoadSettings& settings, const Game& game, const JobBook& jobs,
                   std::span<Guest* const> guests, std::function<Time()> clock)
    : settings_{settings},
      jobs_{&jobs},
      guests_{guests},
      clock_{std::move(clock)},
      sparring_{game, settings.seed} {}

void LoadTest::on_absent(Guest& guest, Time now) {
  for (Slot& slot : slots_) {
    if (slot.bout.guest != &guest) continue;
    if (slot.request != 0) land(slot, Fate::timed_out, now);
    vacant_.splice(vacant_.end(), idle_, idle_.iterator_to(slot));
    slot.bout.guest = nullptr;
  }
  guest.matches_in_hand = 0;
  next_wake_ = {};
}

bool LoadTest::on_reply(Guest& guest, const v1::Reply& reply, Time now) {
  Slot* const slot = open_slot(guest, reply.id(), false);
  if (slot == nullptr) return false;
  guest.last_reply_id = reply.id();
  guest.last_reply_time = now - slot->flight.sent;
  // Replies hardly differ in size, so a sample will do.
  if (slot->number == 0) reply_bytes_ = reply.ByteSizeLong() + 3;
  const bool challenge = is_short(challenges_, settings_.challenges);
  land(*slot, sparring_.take(slot->bout, reply, challenge) ? Fate::good : Fate::illegal, now);
  if (slot->bout.referee->question() == Question::word) ++challenges_;
  return true;
}

bool LoadTest::on_answer(Guest& guest, const v1::CipherAnswer& answer, Time now) {
  Slot* const slot = open_slot(guest, answer.id(), true);
  if (slot == nullptr) return false;
  switch (jobs_->judge(slot->job, answer)) {
    case CipherOutcome::correct: land(*slot, Fate::good, now); break;
    case CipherOutcome::wrong: land(*slot, Fate::illegal, now); break;
    default: land(*slot, Fate::declined, now);
  }
  return true;
}

void LoadTest::on_lull(Time now) {
  if (finished_) return;
  if (!pacer_) begin_stage(settings_.pace, now);
  const Time sending = clock_();
  if (next_wake_ != Time{}) stages_.back().note_wake(next_wake_, sending);
  send_due(sending);
  // For a fixed rate, what matters is whether the generator kept up.
  if (settings_.pace.rate > 0) stages_.back().note_busy(clock_() - now);
  if (in_flight_.empty() && sending >= pacer_->end() && pacer_->next_due(sending) == proto::never) {
    end_stage(sending);
  }
}

void LoadTest::on_time(Time now) {
  // Being woken late is the generator's fault, too.
  if (next_wake_ != Time{} && next_wake_ < now - 1ms) stages_.back().note_busy(now - next_wake_);
  while (!in_flight_.empty() && now - in_flight_.front().flight.sent >= settings_.move_time) {
    Slot& slot = in_flight_.front();
    slot.bout.guest->expect_straggler();
    if (slot.flight.kind != RequestKind::cipher) sparring_.time_out(slot.bout);
    land(slot, Fate::timed_out, now);
  }
  on_lull(now);
}

void LoadTest::cut_short(Time now) {
  if (std::exchange(finished_, true) || !pacer_) return;
  while (!in_flight_.empty()) land(in_flight_.front(), Fate::timed_out, now);
  const Time until = std::min(now, pacer_->end());
  stages_.back().close(until, pacer_->missed(until));
}

MessageSizes LoadTest::message_sizes() const {
  const std::uint64_t turns = requests_ - ciphers_;
  return {std::max<std::size_t>(1, sparring_.bytes_sent() / std::max<std::uint64_t>(1, turns)),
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
  const bool all_are_there = std::ranges::all_of(guests_, &Guest::ready);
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
  next_wake_ = has_room ? std::max(due, now) : proto::never;
  next_wake_ = std::min(next_wake_, in_flight_.empty()
                                        ? std::max(pacer_->end(), now + 1ms)
                                        : in_flight_.front().flight.sent + settings_.move_time);
}

LoadTest::Slot* LoadTest::find_slot() {
  if (in_flight_.size() >= settings_.pace.concurrency) return nullptr;
  // Every connection gets its share of the load, however light that is.
  const bool all_have_one = in_flight_.size() + idle_.size() >= guests_.size();
  Guest* const guest = idle_.empty() || !all_have_one ? find_guest() : nullptr;
  if (guest != nullptr) {
    if (vacant_.empty()) {
      vacant_.push_back(slots_.emplace_back());
      slots_.back().number = slots_.size() - 1;
    }
    idle_.splice(idle_.begin(), vacant_, vacant_.begin());
    ++guest->matches_in_hand;
    sparring_.begin(idle_.front().bout, *guest);
  }
  return idle_.empty() ? nullptr : &idle_.front();
}

Guest* LoadTest::find_guest() {
  for (std::size_t tried = 0; tried < guests_.size(); ++tried) {
    Guest* const guest = guests_[next_guest_++ % guests_.size()];
    if (guest->ready && guest->can_take_match()) return guest;
  }
  return nullptr;
}

void LoadTest::send(Slot& slot, Time due, Time now) {
  in_flight_.splice(in_flight_.end(), idle_, idle_.iterator_to(slot));
  slot.request = ids_.next(slot.number);
  RequestKind kind = RequestKind::cipher;
  if (is_short(ciphers_, settings_.ciphers)) {
    slot.job = static_cast<int>(ciphers_++ % jobs_->size());
    slot.bout.guest->tell(jobs_->message(slot.job, slot.request, settings_.move_time));
  } else {
    kind = slot.bout.referee->question() == Question::word ? RequestKind::challenge
                                                           : RequestKind::move;
    sparring_.ask(slot.bout, slot.request, settings_.move_time);
  }
  ++requests_;
  slot.flight = {kind, due, now};
  stages_.back().note_sent(slot.flight);
}

LoadTest::Slot* LoadTest::open_slot(const Guest& guest, std::uint64_t id, bool is_cipher) {
  const std::size_t number = RequestIds::slot_of(id);
  if (id == 0 || number >= slots_.size()) return nullptr;
  Slot& slot = slots_[number];
  const bool fits = slot.request == id && slot.bout.guest == &guest &&
                    (slot.flight.kind == RequestKind::cipher) == is_cipher;
  return fits ? &slot : nullptr;
}

void LoadTest::land(Slot& slot, Fate fate, Time now) {
  stages_.back().note_fate(slot.flight, fate, now);
  slot.request = 0;
  idle_.splice(idle_.end(), in_flight_, in_flight_.iterator_to(slot));
}

bool LoadTest::is_short(std::uint64_t count, double share) const {
  return static_cast<double>(count) < share * static_cast<double>(requests_ + 1) - 0.5;
}

}  // namespace ghost::sim
