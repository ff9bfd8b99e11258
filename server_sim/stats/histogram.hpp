// Counts durations in bounded memory, and gives their percentiles to within 1%.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace ghost::sim {

/// Each doubling of the duration has 64 buckets. Only the doublings from the shortest duration to
/// the longest take memory: 512 bytes each, and 18.5 KiB for all from zero to 73 minutes. Anything
/// longer is counted in the last bucket, and anything negative as zero.
class Histogram {
 public:
  using Duration = std::chrono::nanoseconds;

  void record(Duration duration) {
    duration = std::max(duration, Duration{});
    const std::size_t bucket = bucket_of(duration);
    if (bucket - first_bucket_ >= counts_.size()) make_room(bucket);
    ++counts_[bucket - first_bucket_];
    ++count_;
    sum_ += duration.count();
    max_ = std::max(max_, duration);
  }
  void merge(const Histogram& other);

  std::uint64_t count() const { return count_; }
  /// These two are exact. Like the percentiles, they are zero while nothing is recorded.
  Duration mean() const;
  Duration max() const { return max_; }
  /// The duration that `percent` (0 to 100) of those recorded do not exceed.
  Duration percentile(double percent) const { return at_rank(rank_of(percent)); }

  struct Edge {
    double time;   // in nanoseconds
    double below;  // how many durations are shorter
  };
  /// The start and the end of each bucket that is not empty, in order.
  std::vector<Edge> edges() const;

  /// The percentile table that HdrHistogram's plotters read, in milliseconds.
  std::string hgrm() const;

  void transfer(auto& archive) {
    auto longest = max_.count();
    auto sum = std::bit_cast<std::array<std::uint64_t, 2>>(sum_);
    archive(counts_, first_bucket_, count_, longest, sum);
    max_ = Duration{longest};
    sum_ = std::bit_cast<__uint128_t>(sum);
  }

  bool operator==(const Histogram&) const = default;

 private:
  static constexpr int precision_bits = 6;
  static constexpr int range_bits = 42;
  static constexpr std::size_t per_doubling = 1 << precision_bits;

  static std::size_t bucket_of(Duration duration) {
    const auto value = std::min<std::uint64_t>(duration.count(), (1ULL << range_bits) - 1);
    const int shift = 63 - precision_bits - std::countl_zero(value | per_doubling);
    return shift * per_doubling + (value >> shift);
  }
  static Duration start_of(std::size_t bucket);
  static Duration middle_of(std::size_t bucket);

  void make_room(std::size_t bucket);
  std::uint64_t rank_of(double percent) const;
  Duration at_rank(std::uint64_t rank) const;
  double deviation_ms() const;

  std::vector<std::uint64_t> counts_;
  std::size_t first_bucket_ = 0;
  std::uint64_t count_ = 0;
  Duration max_{};
  __uint128_t sum_ = 0;
};

}  // namespace ghost::sim
