#include "server_sim/run/result_printer.hpp"

#include <boost/json/value.hpp>

#include "common/text/json_text.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/summary.hpp"

namespace ghost::sim {

void ResultPrinter::print(const Tally& tally, const std::optional<LinkCounts>& links) const {
  if (json_) {
    boost::json::object summary = summary_json(tally);
    if (!setup_->options.database.empty()) summary["db"] = setup_->options.database;
    if (links) {
      boost::json::object& counts = summary["links"].emplace_object();
      for (const LinkCounter& counter : link_counters)
        counts[counter.name] = (*links).*counter.count;
    }
    return fmt::print("{}\n", json_text(summary));
  }
  const Reviewer reviewer{setup_->game, setup_->plan.rules};
  for (const auto& [number, match] : to_show_)
    fmt::print("{}\n", match_text(setup_->plan, match, &reviewer));
  fmt::print("{}", summary_text(tally));
  const LinkCounts lost = links.value_or(LinkCounts{});
  if (lost.disconnects + lost.broken_frames + lost.over_limit + lost.stale_replies == 0) return;
  fmt::print("\nLinks lost: {}. Broken frames: {}. Dropped at a limit: {}. Stale replies: {}.\n",
             lost.disconnects, lost.broken_frames, lost.over_limit, lost.stale_replies);
}

void ResultPrinter::print_nothing_played(std::span<const Incident> absent) const {
  setup_->log.info("stopped before the tournament began{}",
                   absent.empty() ? "" : ", as bots that it needs are absent");
  if (!json_) return fmt::print("{}", absent_text(absent));
  boost::json::object summary{{"matches", 0},
                              {"distinct_matches", 0},
                              {"digest", ""},
                              {"cipher_jobs", {{"submitted", 0}, {"correct", 0}}}};
  summary["bots"].emplace_array();
  summary["absent"] = absent_json(absent);
  fmt::print("{}\n", json_text(summary));
}

}  // namespace ghost::sim
