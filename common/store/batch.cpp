#include "common/store/batch.hpp"

#include "common/store/match_codec.hpp"
#include "common/text/date.hpp"
#include "common/text/shown_text.hpp"

namespace ghost {

Incident bounded_incident(Incident::Kind kind, std::string_view name, std::string_view reason,
                          std::string_view source) {
  constexpr std::size_t max_name_bytes = 256;
  constexpr std::size_t max_reason_bytes = 4096;
  return {kind, shown_text(name, max_name_bytes), shown_lines(reason, max_reason_bytes),
          shown_text(source, max_reason_bytes)};
}

void Batch::add(const MatchRecord& match) {
  const std::size_t start = encoded_.size();
  encode_match(match, *rules_, encoded_);
  matches_.push_back({match.fixture.number, start, encoded_.size() - start,
                      match.time.value_or(current_date()), match.own_seed});
  for (const RejectedReply& reply : match.rejected) {
    rejections_.push_back(
        {match.fixture.number, {reply.round, shown_text(reply.text, RejectedReply::max_bytes)}});
    other_bytes_ += sizeof(Rejection) + rejections_.back().reply.text.size();
  }
}

void Batch::add(const CipherRecord& job) {
  jobs_.push_back(job);
  other_bytes_ += sizeof job + job.ciphertext.size();
  for (const std::string& reading : job.answer.readings) {
    other_bytes_ += sizeof(std::string) + reading.size();
  }
}

void Batch::add(const Incident& incident) {
  incidents_.push_back(
      bounded_incident(incident.kind, incident.name, incident.reason, incident.source));
  other_bytes_ += sizeof incident + incidents_.back().name.size() + incidents_.back().reason.size();
}

void Batch::add(const BotLog& log) {
  logs_.push_back(log);
  other_bytes_ += sizeof log + log.text.size();
}

void Batch::add(const Entrant& entrant) {
  entrants_.push_back(entrant);
  other_bytes_ += sizeof entrant + entrant.name.size();
}

void Batch::add(const RatingPoint& point) {
  ratings_.push_back(point);
  other_bytes_ += sizeof point;
}

void Batch::add(const HouseWordsChange& change) {
  house_words_.push_back(change);
  other_bytes_ += sizeof change;
}

void Batch::add(ReservedDeals deals) {
  reserved_deals_ = deals;
  other_bytes_ += sizeof deals;
}

void Batch::add(Checkpoint checkpoint) {
  other_bytes_ += checkpoint.bytes.size();
  checkpoint_ = std::move(checkpoint);
}

void Batch::clear() {
  encoded_.clear();
  matches_.clear();
  jobs_.clear();
  rejections_.clear();
  incidents_.clear();
  logs_.clear();
  entrants_.clear();
  ratings_.clear();
  house_words_.clear();
  reserved_deals_.reset();
  checkpoint_.reset();
  other_bytes_ = 0;
}

}  // namespace ghost
