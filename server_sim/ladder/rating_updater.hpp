// Fits a ladder's ratings again on a worker thread, and keeps each bot's history of them.
#pragma once

#include "proto/standings.hpp"
#include "server_sim/ladder/ladder_results.hpp"
#include "server_sim/ladder/opponent_picker.hpp"
#include "server_sim/ladder/settings.hpp"
#include "server_sim/results/standings.hpp"

namespace ghost::sim {

class RatingUpdater {
 public:
  /// `on_fit` is called as an event whenever `rows` has changed.
  RatingUpdater(const LadderSettings& settings, LadderResults& results, OpponentPicker& picker,
                net::Host& host, std::function<void(Time)> on_fit);

  /// Starts a fit if there are new results, and the last fit was long enough ago.
  void on_time(Time now);
  Time next_wake() const;
  /// Fits on this thread, and ends each bot's history with the result.
  void fit_for_the_last_time();

  /// Null before the first fit.
  const std::shared_ptr<const RatedTally>& latest() const { return latest_; }
  /// From the latest fit, for the entrants that there were at the time.
  const std::vector<proto::Standing>& rows() const { return rows_; }

 private:
  void adopt(std::shared_ptr<const RatedTally> fitted, double growth);

  const LadderSettings* settings_;
  LadderResults* results_;
  OpponentPicker* picker_;
  net::Host* host_;
  std::function<void(Time)> on_fit_;
  std::vector<proto::Standing> rows_;
  std::shared_ptr<const RatedTally> latest_;
  std::uint64_t revision_fitted_ = 0;
  Time next_fit_;
};

}  // namespace ghost::sim
