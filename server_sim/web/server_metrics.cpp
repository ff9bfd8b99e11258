// A tournament's measurements for Prometheus.
#include <algorithm>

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
    metrics.sample(in_seconds(times.percentile(percent)), {bot, {"quantile", quantile}});
  }
  metrics.sample(in_seconds(times.mean()) * static_cast<double>(times.count()), {bot}, "_sum");
  metrics.sample(times.count(), {bot}, "_count");
}

void add_entrants(http::Metrics& metrics, const Tally& tally) {
  const auto for_each_bot = [&](const auto& add) {
    for (std::size_t bot = 0; bot < std::min(tally.bots().size(), max_measured_bots); ++bot) {
      add(http::Label{"bot", tally.plan().entrants[bot].name}, tally.bots()[bot]);
    }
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
  if (tally != nullptr) {
    add_totals(metrics, *tally);
    add_entrants(metrics, *tally);
  }
  return metrics.resource();
}

}  // namespace ghost::sim
