#include "bot/session/record_queue.hpp"

#include <algorithm>
#include <iterator>

#include "proto/from_server.hpp"

namespace ghost::bot {
namespace {

/// With its game and house words, unless it shares them with the match before.
std::size_t bytes_after(const PlayedMatch* before, const PlayedMatch& match) {
  constexpr std::size_t bytes_per_word = 16;
  constexpr std::size_t bytes_per_house_word = 512;  // with its nodes
  std::size_t bytes = match.bytes();
  if (before == nullptr) return bytes;
  if (before->game->words != match.game->words) bytes += bytes_per_word * match.game->words->size();
  const HouseWords& house = match.record.house_words.lists();
  if (&before->record.house_words.lists() != &house) {
    bytes += bytes_per_house_word * (house.allowed.size() + house.banned.size());
  }
  return bytes;
}

}  // namespace

std::unique_ptr<PlayedMatch> RecordQueue::begin(const v1::MatchStart& message,
                                                const SharedHouseWords& house_words) {
  if (file_ == nullptr) return nullptr;
  const PlayedGame game{context_->rules, context_->move_time, context_->words};
  if (!game_ || *game_ != game) game_ = std::make_shared<PlayedGame>(game);
  auto match = std::make_unique<PlayedMatch>(PlayedMatch{.game = game_,
                                                         .seat = static_cast<Seat>(message.seat()),
                                                         .record{.house_words = house_words}});
  for (const Seat seat : SeatSet::first(game.rules.players)) {
    match->names.emplace_back(proto::read_name(message, seat));
  }
  return match;
}

void RecordQueue::add(PlayedMatch match, Time now) {
  if (bytes_ > max_bytes) {
    ++dropped_;
    context_->faults.at(now).warning("a match is not recorded, as {} MiB are waiting for the disk",
                                     max_bytes >> 20);
    return;
  }
  const std::size_t bytes = bytes_after(queued_.empty() ? nullptr : &queued_.back(), match);
  queued_bytes_ += bytes;
  bytes_ += bytes;
  queued_.push_back(std::move(match));
}

void RecordQueue::on_time(Time now) {
  if (now < next_wake()) return;
  take_queued();
  is_storing_ = true;
  context_->host.start(net::Worker::storing,
                       {[this] { store(); }, [this](Time later) { on_stored(later); }});
}

void RecordQueue::close() {
  if (file_ == nullptr) return;
  take_queued();
  store();
  file_->close();
  const std::uint64_t lost = dropped_ + taken_.size();
  if (lost == 0) return;
  throw std::runtime_error{fmt::format("{} of the matches could not be recorded: {}", lost,
                                       failure_.empty() ? "the disk fell behind" : failure_)};
}

void RecordQueue::take_queued() {
  if (taken_.empty()) taken_.swap(queued_);
  std::ranges::move(queued_, std::back_inserter(taken_));
  queued_.clear();
  queued_bytes_ = 0;
}

void RecordQueue::store() try {
  failure_.clear();
  file_->store(taken_);
} catch (const std::exception& error) {
  failure_ = error.what();
}

void RecordQueue::on_stored(Time now) {
  is_storing_ = false;
  if (failure_.empty()) {
    bytes_ = queued_bytes_;
    next_store_ = now + DatabaseWriter::batch_time;
  } else {
    context_->events.at(now).warning("matches are waiting to be recorded: {}", failure_);
    next_store_ = now + retry_time;
  }
}

}  // namespace ghost::bot
