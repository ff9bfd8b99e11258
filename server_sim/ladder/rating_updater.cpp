#include "server_sim/ladder/rating_updater.hpp"

#include <cmath>

#include "server_sim/results/standing_rows.hpp"

namespace ghost::sim {

using namespace std::chrono_literals;

RatingUpdater::RatingUpdater(const LadderSettings& settings, LadderResults& results,
                             OpponentPicker& picker, net::Host& host,
                             std::function<void(Time)> on_fit)
    : settings_{&settings},
      results_{&results},
      picker_{&picker},
      host_{&host},
      on_fit_{std::move(on_fit)} {}

Time RatingUpdater::next_wake() const {
  return results_->revision() == revision_fitted_ ? net::never : next_fit_;
}

void RatingUpdater::on_time(Time now) {
  if (now < next_wake()) return;
  next_fit_ = net::never;
  revision_fitted_ = results_->revision();
  const auto fitted = std::make_shared<const RatedTally>(results_->tally());
  const auto done = [this, fitted, start = now](Time end) {
    // A rating moves less the more matches it rests on, so its history needs ever fewer points.
    constexpr double growth_between_points = 1.2;
    adopt(fitted, growth_between_points);
    // Fits take at most a tenth of the time.
    next_fit_ = end + std::max<Duration>(200ms, 9 * (end - start));
    on_fit_(end);
  };
  host_->start(net::Worker::preparing, {[fitted] { fitted->standings(); }, done});
}

void RatingUpdater::fit_for_the_last_time() {
  adopt(std::make_shared<const RatedTally>(results_->tally()), 1);
}

void RatingUpdater::adopt(std::shared_ptr<const RatedTally> fitted, double growth) {
  latest_ = std::move(fitted);
  const Standings& standings = latest_->standings();
  picker_->adopt(standings, latest_->tally());
  rows_ = standing_rows(latest_->tally(), standings);
  const auto whole = [](double elo) { return static_cast<int>(std::lround(elo)); };
  for (const BotId bot : standings.ranking) {
    const Rating& rating = standings.ratings[index(bot)];
    const std::vector<RatingPoint>& history = results_->tally().bots()[index(bot)].history;
    const std::uint64_t matches = rows_[index(bot)].matches;
    const std::uint64_t before = history.empty() ? 0 : history.back().matches;
    if (!rating.is_bounded() ||
        static_cast<double>(matches) <= growth * static_cast<double>(before))
      continue;
    results_->add(RatingPoint{bot, matches, settings_->date(), whole(rating.elo), whole(rating.low),
                              whole(rating.high)});
  }
}

}  // namespace ghost::sim
