// The limits of a search that is one part of a larger one.
#pragma once

#include "engine/solver/outcome.hpp"

namespace ghost {

/// For a part that takes the progress of the whole from `begin` to `end`.
inline SearchLimits for_part(SearchLimits limits, double begin, double end) {
  if (!limits.on_progress) return limits;
  limits.on_progress = [=, report = limits.on_progress](double done) {
    report(begin + done * (end - begin));
  };
  return limits;
}

/// For a part too small to count.
inline SearchLimits without_progress(SearchLimits limits) {
  limits.on_progress = nullptr;
  return limits;
}

/// Reports the progress of the whole, and returns whether to go on.
inline bool may_go_on(const SearchLimits& limits, double share_done) {
  if (limits.on_progress) limits.on_progress(share_done);
  return !(limits.should_stop && limits.should_stop());
}

}  // namespace ghost
