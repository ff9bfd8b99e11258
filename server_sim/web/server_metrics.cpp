// A tournament's measurements for Prometheus.
#include <algorithm>
#include <limits>

#include "common/http/metrics.hpp"
#include "server_sim/web/views.hpp"

namespace ghost::sim {
namespace {

double in_seconds(Histogram::Duration time) {
  return std::chrono::duration<double>{time}.count();
}

void add_status(http::Metrics& metrics, const LiveStatus& status) {
  metrics.gauge("ghost_bots_entered", "Bots that have entered.").sample(status.bots.size());
  metrics.gauge("ghost_bots_connected", "Bots that are connected.")
      .sample(std::ranges::count(status.bots, true, &BotStatus::connected));
  metrics.gauge("ghost_matches_running", "Matches being played.").sample(status.running_count);
  if (!status.links) return;
  for (const auto& [name, count, help] : link_counters) {
    metrics.counter("ghost_" + std::string{name} + "_total", help).sample((*status.links).*count);
  }
}

void add_totals(http::Metrics& metrics, const Tally& tally) {
  metrics.gauge("ghost_matches_planned", "Matches in the schedule.")
      .sample(tally.planned_matches());
  metrics.counter("ghost_matches_total", "Matches finished.").sample(tally.matches());
  metrics.counter("ghost_rounds_total", "Rounds of finished matches.").sample(tally.rounds());
  metrics.counter("ghost_cipher_jobs_total", "Cipher jobs, by outcome.");
  const CipherTotals ciphers = tally.ciphers();
  for (int outcome = 0; outcome < cipher_outcome_count; ++outcome) {
    metrics.sample(ciphers.outcomes[outcome],
                   {{"outcome", to_string(static_cast<CipherOutcome>(outcome))}});
  }
}

void add_reply_times(http::Metrics& metrics, http::Label bot, const Histogram& times) {
  for (const auto& [quantile, percent] : {std::pair{"0.5", 50}, {"0.9", 90}, {"0.99", 99}}) {
    const double seconds = times.count() == 0 ? std::numeric_limits<double>::quiet_NaN()
                                              : in_seconds(times.percentile(percent));
    metrics.sample(seconds, {bot, {"quantile", quantile}});
  }
  metrics.sample(in_seconds(times.mean()) * static_cast<double>(times.count()), {bot}, "_sum");
  metrics.sample(times.count(), {bot}, "_count");
}

/// The tally may be older than the status.
std::vector<BotId> measured_bots(const LiveStatus& status, const Tally& tally) {
  std::vector<BotId> bots = status.seated;
  std::erase_if(bots, [&](BotId bot) { return index(bot) >= tally.bots().size(); });
  while (!status.rated && bots.size() < tally.bots().size())
    bots.push_back(static_cast<BotId>(bots.size()));
  bots.resize(std::min(bots.size(), max_measured_bots));
  return bots;
}

http::Label label_of(const Tally& tally, BotId bot) {
  return {"bot", tally.plan().entrants[index(bot)].name};
}

void add_ratings(http::Metrics& metrics, const RatedTally& rated, const std::vector<BotId>& bots) {
  const auto add = [&](std::string_view name, std::string_view help, const auto& value_of) {
    metrics.gauge(name, help);
    for (const BotId bot : bots) metrics.sample(value_of(bot), {label_of(rated.tally(), bot)});
  };
  const std::vector<Rating>& ratings = rated.standings().ratings;
  add("ghost_entrant_rating", "A bot's Elo, measured from the anchor.",
      [&](BotId bot) { return ratings[index(bot)].elo; });
  add("ghost_entrant_rating_margin", "Half the width of its 95% interval.",
      [&](BotId bot) { return (ratings[index(bot)].high - ratings[index(bot)].low) / 2; });
  add("ghost_entrant_provisional", "1 while a bot is a newcomer.",
      [&](BotId bot) { return is_provisional(rated.tally(), bot); });
}

void add_entrants(http::Metrics& metrics, const Tally& tally, const std::vector<BotId>& bots) {
  const auto for_each_bot = [&](const auto& add) {
    for (const BotId bot : bots) add(label_of(tally, bot), tally.bots()[index(bot)]);
  };
  metrics.counter("ghost_entrant_matches_total", "A bot's matches, by result.");
  for_each_bot([&](http::Label label, const BotTally& bot) {
    const Totals totals = bot.totals();
    metrics.sample(totals.wins, {label, {"result", "win"}});
    metrics.sample(totals.draws, {label, {"result", "draw"}});
    metrics.sample(totals.losses(), {label, {"result", "loss"}});
  });
  metrics.counter("ghost_entrant_rounds_lost_total", "The rounds that a bot lost, by reason.");
  for_each_bot([&](http::Label label, const BotTally& bot) {
    for (int reason = 0; reason < reason_count; ++reason) {
      metrics.sample(bot.rounds_lost_by_reason[reason],
                     {label, {"reason", to_string(static_cast<Reason>(reason))}});
    }
  });
  metrics.summary("ghost_entrant_reply_seconds", "A bot's reply times since the start.");
  for_each_bot([&](http::Label label, const BotTally& bot) {
    add_reply_times(metrics, label, bot.reply_times);
  });
}

}  // namespace

http::Resource server_metrics(const LiveStatus& status, const Tally* tally) {
  http::Metrics metrics;
  add_status(metrics, status);
  if (status.rated) tally = &status.rated->tally();
  if (tally != nullptr) {
    add_totals(metrics, *tally);
    const std::vector<BotId> bots = measured_bots(status, *tally);
    add_entrants(metrics, *tally, bots);
    if (status.rated) add_ratings(metrics, *status.rated, bots);
  }
  return metrics.resource();
}

}  // namespace ghost::sim
