#include "server_sim/stats/histogram.hpp"

#include <cmath>

#include <fmt/format.h>

namespace ghost::sim {
namespace {

double in_milliseconds(Histogram::Duration duration) {
  return std::chrono::duration<double, std::milli>{duration}.count();
}

}  // namespace

Histogram::Duration Histogram::start_of(std::size_t bucket) {
  const std::size_t shift = std::max<std::size_t>(bucket / per_doubling, 1) - 1;
  return Duration{(bucket - shift * per_doubling) << shift};
}

Histogram::Duration Histogram::middle_of(std::size_t bucket) {
  return (start_of(bucket) + start_of(bucket + 1)) / 2;
}

void Histogram::make_room(std::size_t bucket) {
  const std::size_t doubling = bucket - bucket % per_doubling;
  if (counts_.empty()) first_bucket_ = doubling;
  const std::size_t first = std::min(first_bucket_, doubling);
  const std::size_t end = std::max(first_bucket_ + counts_.size(), doubling + per_doubling);
  std::vector<std::uint64_t> wider(end - first);
  std::ranges::copy(counts_, &wider[first_bucket_ - first]);
  counts_ = std::move(wider);
  first_bucket_ = first;
}

void Histogram::merge(const Histogram& other) {
  if (other.count_ == 0) return;
  for (std::size_t slot = 0; slot < other.counts_.size(); ++slot) {
    const std::size_t bucket = other.first_bucket_ + slot;
    if (bucket - first_bucket_ >= counts_.size()) make_room(bucket);
    counts_[bucket - first_bucket_] += other.counts_[slot];
  }
  count_ += other.count_;
  sum_ += other.sum_;
  max_ = std::max(max_, other.max_);
}

Histogram::Duration Histogram::mean() const {
  return Duration{count_ == 0 ? 0 : static_cast<Duration::rep>(sum_ / count_)};
}

std::uint64_t Histogram::rank_of(double percent) const {
  // 99.9% of 1,000 must come to 999, whichever way the product is rounded.
  const double rank = std::ceil(percent / 100 * static_cast<double>(count_) * (1 - 1e-14));
  return static_cast<std::uint64_t>(std::max(rank, 1.0));
}

Histogram::Duration Histogram::at_rank(std::uint64_t rank) const {
  if (rank >= count_) return max_;
  std::size_t slot = 0;
  for (std::uint64_t seen = counts_[0]; seen < rank; seen += counts_[slot]) ++slot;
  return std::min(middle_of(first_bucket_ + slot), max_);
}

std::vector<Histogram::Edge> Histogram::edges() const {
  std::vector<Edge> edges;
  double below = 0;
  for (std::size_t bucket = first_bucket_; const std::uint64_t count : counts_) {
    if (count > 0) {
      edges.push_back({static_cast<double>(start_of(bucket).count()), below});
      below += static_cast<double>(count);
      edges.push_back({static_cast<double>(start_of(bucket + 1).count()), below});
    }
    ++bucket;
  }
  return edges;
}

double Histogram::deviation_ms() const {
  double squares = 0;
  for (std::size_t slot = 0; slot < counts_.size(); ++slot) {
    const double distance = in_milliseconds(middle_of(first_bucket_ + slot) - mean());
    squares += distance * distance * static_cast<double>(counts_[slot]);
  }
  return count_ == 0 ? 0 : std::sqrt(squares / static_cast<double>(count_));
}

std::string Histogram::hgrm() const {
  std::string table = "       Value   Percentile   TotalCount 1/(1-Percentile)\n\n";
  const auto add_row = [&](double share) {
    const std::uint64_t rank = rank_of(100 * share);
    table += fmt::format("{:12.3f} {:12.6f} {:12} {:>12.2f}\n", in_milliseconds(at_rank(rank)),
                         share, rank, 1 / (1 - share));
    return rank;
  };
  // Each halving of what is left has five rows.
  for (std::uint64_t row = 0, rank = 0; rank < count_; ++row) {
    const double left = std::ldexp(1.0, -static_cast<int>(row / 5));
    rank = add_row(1 - left + left * static_cast<double>(row % 5) / 10);
  }
  if (count_ > 0) add_row(1);
  return table + fmt::format(
                     "#[Mean    = {:12.3f}, StdDeviation   = {:12.3f}]\n"
                     "#[Max     = {:12.3f}, Total count    = {:12}]\n"
                     "#[Buckets = {:12}, SubBuckets     = {:12}]\n",
                     in_milliseconds(mean()), deviation_ms(), in_milliseconds(max_), count_,
                     range_bits - precision_bits, 2 * per_doubling);
}

}  // namespace ghost::sim
