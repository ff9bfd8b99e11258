#include "server_sim/ladder/ladder_results.hpp"

#include "common/net/crypto.hpp"
#include "common/store/state_archive.hpp"

namespace ghost::sim {
namespace {

/// A checkpoint starts with a hash of this and its content. Raise the number whenever the content
/// changes: the totals are then added up from the matches again.
constexpr std::string_view checkpoint_format = "ladder totals 2";

std::string checksum_of(std::string_view content) {
  return net::sha256(std::string{checkpoint_format}.append(content));
}

}  // namespace

void LadderResults::transfer(auto& archive) {
  archive(next_deal_, open_deals_, tally_);
}

LadderResults::LadderResults(const Database& database, net::Host& host)
    : database_{&database},
      host_{&host},
      tally_{database.plan()},
      deal_size_(database.plan().deal_size()),
      queued_{Batch{database.plan().rules}} {
  load_checkpoint();
  load_later_matches();
  database.read_all_but_matches(tally_);
}

void LadderResults::load_checkpoint() {
  const std::string bytes = database_->checkpoint().bytes;
  const std::string_view content =
      std::string_view{bytes}.substr(std::min(bytes.size(), checksum_of("").size()));
  if (!bytes.starts_with(checksum_of(content))) return;
  StateArchive archive{content};
  transfer(archive);
  matches_at_checkpoint_ = tally_.matches();
}

void LadderResults::load_later_matches() {
  const auto load = [&](const MatchRecord& match) {
    tally_.add(match);
    next_deal_ = std::max(next_deal_, match.fixture.deal + 1);
    ++matches_loaded_;
  };
  for (const auto& [deal, first] : open_deals_) {
    database_->read_matches(first, (deal + 1) * deal_size_ - 1, load);
  }
  database_->read_matches(next_deal_ * deal_size_, INT64_MAX, load);
  // Their bots may never come back, so the deals that a stop cut short are not played on.
  open_deals_.clear();
}

std::uint64_t LadderResults::open_deal() {
  open_deals_[next_deal_] = next_deal_ * deal_size_;
  return next_deal_++;
}

void LadderResults::add(const MatchRecord& match) {
  queued_.batch.add(match);
  queued_.matches.push_back(match);
  start_write();
}

BotId LadderResults::add(const Entrant& entrant) {
  queued_.batch.add(entrant);
  tally_.add(entrant);
  start_write();
  return static_cast<BotId>(tally_.bots().size() - 1);
}

void LadderResults::add(const RatingPoint& point) {
  queued_.batch.add(point);
  tally_.add(point);
  start_write();
}

/// That a house bot is absent or given up holds only until the ladder starts again.
void LadderResults::add(const Incident& incident) {
  if (incident.kind == Incident::Kind::restarted) queued_.batch.add(incident);
  tally_.add(incident);
  start_write();
}

void LadderResults::queue_checkpoint() {
  StateArchive archive;
  transfer(archive);
  queued_.batch.add(Checkpoint{checksum_of(archive.saved()) + archive.saved()});
  matches_at_checkpoint_ = tally_.matches();
}

void LadderResults::count(const MatchRecord& match) {
  tally_.add(match);
  if (++open_deals_[match.fixture.deal] % deal_size_ == 0) open_deals_.erase(match.fixture.deal);
}

/// What is added during one write goes into the next, so a slow disk gets larger transactions.
void LadderResults::start_write() {
  if (host_ == nullptr || writing_ || queued_.batch.bytes() == 0) return;
  writing_ = std::exchange(queued_, {Batch{database_->plan().rules}});
  host_->start(net::Worker::storing, {[this] {
                                        database_->append(writing_->batch);
                                        writing_->is_done = true;
                                      },
                                      [this](net::Time now) { end_write(now); }});
}

void LadderResults::end_write(net::Time now) {
  for (const MatchRecord& match : std::exchange(writing_->matches, {})) {
    count(match);
    if (on_stored_) on_stored_(match, now);
  }
  writing_.reset();
  // A checkpoint's size grows with the pairs, so this keeps its cost for each match level.
  constexpr std::size_t fewest_matches = 1000;
  if (tally_.matches() - matches_at_checkpoint_ >= fewest_matches + tally_.pairs().size()) {
    queue_checkpoint();
  }
  start_write();
}

void LadderResults::close() {
  if (writing_) {
    if (!writing_->is_done) database_->append(writing_->batch);
    for (const MatchRecord& match : writing_->matches) count(match);
  }
  for (const MatchRecord& match : queued_.matches) count(match);
  queue_checkpoint();
  database_->append(queued_.batch);
  database_->stop_writing();
}

}  // namespace ghost::sim
