// The ratio between two sets of durations at one percentile, with an interval that allows for
// drift.
#pragma once

#include <span>

#include "server_sim/stats/histogram.hpp"

namespace ghost::sim {

/// With a 95% interval.
struct Ratio {
  double ratio = 1;
  double low = 1;
  double high = 1;
};

/// How many batches to cut a run into. A scheduler can favour one program for a second or so, which
/// looks like a real difference unless the batches are about as long. With fewer than ten, the test
/// would find too little.
inline constexpr int batch_count = 10;

/// The percentile of all of `first` over that of all of `second`. Neither may be without samples.
///
/// `first[i]` and `second[i]` are the two halves of a batch, measured by turns in the same period.
/// The samples within a batch may depend on each other in any way, so the evidence is how well the
/// batches agree. Whatever slows both halves of a batch cancels.
Ratio percentile_ratio(std::span<const Histogram> first, std::span<const Histogram> second,
                       double percent);

}  // namespace ghost::sim
