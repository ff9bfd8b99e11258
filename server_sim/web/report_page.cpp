#include "server_sim/web/report_page.hpp"

#include <boost/json/value.hpp>

#include "engine/random.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/web/html.hpp"
#include "server_sim/web/views.hpp"

namespace ghost::sim {
namespace {

std::size_t size_in_rounds(const MatchRecord& match) {
  return match.verdicts.size() + match.fixture.seating.size() / 8;
}

}  // namespace

void ReportPage::offer(const MatchRecord& match) {
  const std::uint64_t hash = scramble(match.fixture.number);
  if (hash >= lowest_dropped_) return;
  by_hash_.emplace(hash, match);
  rounds_ += size_in_rounds(match);
  while (rounds_ > max_rounds) {
    const auto dropped = by_hash_.extract(std::prev(by_hash_.end()));
    lowest_dropped_ = dropped.key();
    rounds_ -= size_in_rounds(dropped.mapped());
  }
}

std::string ReportPage::html(const Tally& tally, const Game* game) const {
  boost::json::object data{{"results", results_view(tally)}};
  if (featured_) data["featured"] = featured_->fixture.number;
  boost::json::object& matches = data["matches"].emplace_object();
  const auto add = [&](const MatchRecord& match) {
    matches[std::to_string(match.fixture.number)] = match_json(tally.plan(), match, game);
  };
  for (const auto& [hash, match] : by_hash_) add(match);
  if (featured_) add(*featured_);
  return html_of(Page::tournament, std::move(data));
}

}  // namespace ghost::sim
