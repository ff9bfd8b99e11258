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

void LadderResults::Records::clear() {
  batch.clear();
  matches.clear();
}

LadderResults::LadderResults(const Database& database)
    : database_{&database},
      tally_{database.plan()},
      deal_size_(database.plan().deal_size()),
      // Bots wait for each write, so there is no pause between two.
      writer_{{Batch{database.plan().rules}},
              {[this](const Records& records) { database_->append(records.batch); },
               [](const std::string& cause, net::Time /*now*/) { throw std::runtime_error{cause}; },
               [this](const Records& records, net::Time now) { count(records, now); },
               [this] { return database_->merge_log(); }},
              net::Duration{}} {
  load_checkpoint();
  load_later_matches();
  database.read_all_but_matches(tally_);
  tally_.relabel(database.plan().labels);
  next_deal_ = std::max(next_deal_, database.reserved_deals().count);
  first_match_ = next_deal_ * deal_size_;
  reserve_deals();
  writer_.flush();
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

void LadderResults::reserve_deals() {
  constexpr std::uint64_t deals_ahead = 200;
  writer_.add(ReservedDeals{next_deal_ + deals_ahead});
  next_reservation_ = next_deal_ + deals_ahead / 2;
}

std::uint64_t LadderResults::open_deal() {
  if (next_deal_ >= next_reservation_) reserve_deals();
  open_deals_[next_deal_] = next_deal_ * deal_size_;
  return next_deal_++;
}

void LadderResults::add(const MatchRecord& match) {
  writer_.add(match);
}

BotId LadderResults::add(const Entrant& entrant) {
  writer_.add(entrant);
  tally_.add(entrant);
  ++revision_;
  return static_cast<BotId>(tally_.bots().size() - 1);
}

void LadderResults::add(const RatingPoint& point) {
  writer_.add(point);
  tally_.add(point);
  ++revision_;
}

/// That a house bot is absent or given up holds only until the ladder starts again.
void LadderResults::add(const Incident& incident) {
  if (incident.kind == Incident::Kind::stray_line && tally_.has_stray_line(incident.name)) return;
  if (incident.kind == Incident::Kind::restarted || incident.kind == Incident::Kind::stray_line)
    writer_.add(incident);
  tally_.add(incident);
  ++revision_;
}

void LadderResults::read_labels_again(net::Host& host) {
  const auto labels = std::make_shared<Labels>();
  host.start(net::Worker::storing, {[this, labels] { *labels = database_->labels(); },
                                    [this, labels](net::Time /*now*/) {
                                      if (*labels == tally_.plan().labels) return;
                                      tally_.relabel(*labels);
                                      ++revision_;
                                    }});
}

void LadderResults::queue_checkpoint() {
  StateArchive archive;
  transfer(archive);
  writer_.add(Checkpoint{checksum_of(archive.saved()) + archive.saved()});
  matches_at_checkpoint_ = tally_.matches();
}

void LadderResults::count(const Records& stored, net::Time now) {
  deals_reserved_ = std::max(deals_reserved_, stored.reserved.count);
  for (const MatchRecord& match : stored.matches) {
    tally_.add(match);
    ++revision_;
    if (++open_deals_[match.fixture.deal] % deal_size_ == 0) open_deals_.erase(match.fixture.deal);
    if (on_stored_) on_stored_(match, now);
  }
  // A checkpoint's size grows with the pairs, so this keeps its cost for each match level.
  constexpr std::size_t fewest_matches = 1000;
  if (tally_.matches() - matches_at_checkpoint_ >= fewest_matches + tally_.pairs().size()) {
    queue_checkpoint();
  }
}

void LadderResults::flush() {
  on_stored_ = {};
  writer_.flush();
}

void LadderResults::close() {
  flush();
  writer_.add(ReservedDeals{next_deal_});
  queue_checkpoint();
  flush();
  database_->stop_writing();
}

}  // namespace ghost::sim
