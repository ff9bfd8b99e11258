#include "bot/session/record_queue.hpp"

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
  const auto& own = match.record.house_words;
  const auto& earlier = before->record.house_words;
  if (own && earlier && &own->lists() != &earlier->lists()) {
    bytes += bytes_per_house_word * (own->lists().allowed.size() + own->lists().banned.size());
  }
  return bytes;
}

}  // namespace

void RecordQueue::Records::add(PlayedMatch match) {
  size += bytes_after(matches.empty() ? nullptr : &matches.back(), match);
  matches.push_back(std::move(match));
}

RecordQueue::RecordQueue(SessionContext& context, RecordFile* file)
    : context_{&context},
      file_{file},
      writer_{
          {},
          {[file](Records& records) { file->store(records.matches); },
           [&context](const std::string& cause, Time now) {
             context.events.at(now).warning("matches are waiting to be recorded: {}", cause);
           },
           [](const Records& /*stored*/, Time /*now*/) {}, [file] { return file->merge_log(); }}} {}

std::unique_ptr<PlayedMatch> RecordQueue::begin(const v1::MatchStart& message,
                                                const SharedHouseWords& house_words) {
  if (file_ == nullptr) return nullptr;
  const PlayedGame game{context_->rules, context_->move_time, context_->words, context_->version};
  if (!game_ || *game_ != game) game_ = std::make_shared<PlayedGame>(game);
  auto match = std::make_unique<PlayedMatch>(
      PlayedMatch{.game = game_,
                  .seat = static_cast<Seat>(message.seat()),
                  .record{.house_words = house_words, .own_seed = message.seed()}});
  for (const Seat seat : SeatSet::first(game.rules.players)) {
    match->names.emplace_back(proto::read_name(message, seat));
  }
  return match;
}

void RecordQueue::add(PlayedMatch match, Time now) {
  ++added_;
  if (writer_.backlog() <= max_bytes) return writer_.add(std::move(match));
  context_->faults.at(now).warning("a match is not recorded, as {} MiB are waiting for the disk",
                                   max_bytes >> 20);
}

void RecordQueue::close() {
  if (file_ == nullptr) return;
  std::string cause = "the disk fell behind";
  try {
    writer_.flush();
  } catch (const std::exception& error) {
    cause = error.what();
  }
  file_->close();
  if (const std::uint64_t lost = added_ - file_->matches_stored(); lost > 0)
    throw std::runtime_error{
        fmt::format("{} of the matches could not be recorded: {}", lost, cause)};
}

}  // namespace ghost::bot
