// If the true ratio is r, then as large a share of the first set lies below r * t as of the second
// below t, where t is the percentile. Each batch gives one difference between those shares. The
// interval holds each r for which a sign-flip test finds that the differences may average zero.
#include "server_sim/stats/percentile_ratio.hpp"

#include <cmath>

#include "server_sim/stats/elo.hpp"

namespace ghost::sim {
namespace {

using Edge = Histogram::Edge;

/// Reads `to` off the line through `edges`, at the point where `from` is `value`.
double interpolate(std::span<const Edge> edges, double Edge::* from, double value,
                   double Edge::* to) {
  if (edges.empty()) return 0;
  const Edge* const end = edges.data() + edges.size();
  const Edge* const after =
      std::partition_point(edges.data(), end, [&](const Edge& edge) { return edge.*from < value; });
  if (after == edges.data()) return after->*to;
  const Edge* const before = after - 1;
  if (after == end) return before->*to;
  return std::lerp(before->*to, after->*to,
                   (value - before->*from) / (after->*from - before->*from));
}

/// The times of one of the two bots, with a histogram for each batch.
class BatchHalves {
 public:
  explicit BatchHalves(std::span<const Histogram> halves) {
    Histogram all;
    for (const Histogram& half : halves) {
      all.merge(half);
      halves_.push_back(half.edges());
    }
    all_ = all.edges();
  }

  std::size_t size() const { return halves_.size(); }

  /// The time below which `share` of all samples lie.
  double quantile(double share) const {
    return std::max(1.0, interpolate(all_, &Edge::below, share * all_.back().below, &Edge::time));
  }

  /// How many more than `share` of one batch's samples lie below `time`, as a share of all samples.
  double excess(std::size_t batch, double time, double share) const {
    const std::vector<Edge>& half = halves_[batch];
    if (half.empty()) return 0;
    return (interpolate(half, &Edge::time, time, &Edge::below) - share * half.back().below) /
           all_.back().below;
  }

 private:
  std::vector<std::vector<Edge>> halves_;
  std::vector<Edge> all_;
};

/// The ratios to test are those of the quantile `share + shift` of the first set to the quantile
/// `share - shift` of the second. They grow with `shift`.
struct RatioTest {
  BatchHalves first;
  BatchHalves second;
  double share;

  double ratio(double shift) const {
    return first.quantile(share + shift) / second.quantile(share - shift);
  }

  bool rejects(double shift) const {
    const double first_time = first.quantile(share + shift);
    const double second_time = second.quantile(share - shift);
    double sum = 0;
    double squares = 0;
    for (std::size_t batch = 0; batch < first.size(); ++batch) {
      const double difference =
          first.excess(batch, first_time, share) - second.excess(batch, second_time, share);
      sum += difference;
      squares += difference * difference;
    }
    return std::abs(sum) > z_95 * std::sqrt(squares);
  }

  /// The end of the interval, found by bisection between no shift and `rejected`.
  double bound(double rejected) const {
    double accepted = 0;
    while (std::abs(rejected - accepted) > std::max(1e-7, std::abs(rejected) / 100)) {
      const double middle = (accepted + rejected) / 2;
      (rejects(middle) ? rejected : accepted) = middle;
    }
    return ratio(rejected);
  }
};

}  // namespace

Ratio percentile_ratio(std::span<const Histogram> first, std::span<const Histogram> second,
                       double percent) {
  const RatioTest test{BatchHalves{first}, BatchHalves{second}, percent / 100};
  return {test.ratio(0), test.bound(-1), test.bound(1)};
}

}  // namespace ghost::sim
