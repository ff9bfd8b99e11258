#include "server_sim/web/report_page.hpp"

#include <algorithm>

#include <boost/container/static_vector.hpp>
#include <boost/json/value.hpp>

#include "engine/random.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/web/html.hpp"
#include "server_sim/web/match_filter.hpp"
#include "server_sim/web/standing_views.hpp"
#include "server_sim/web/views.hpp"

namespace ghost::sim {
namespace {

std::size_t size_in_rounds(const MatchRecord& match) {
  return match.verdicts.size() + match.fixture.seating.size() / 8;
}

/// A bot may print an error, with its source or a path, in place of an answer.
bool may_be_private(const RejectedReply& reply) {
  constexpr std::size_t longest_answer = 32;
  if (reply.text.starts_with(RejectedReply::crash_note)) return false;
  return reply.text.size() > longest_answer || reply.text.find('/') != std::string::npos;
}

/// "Any reason", and each reason by which `seat` lost a round, as numbers.
auto reasons_of(const MatchRecord& match, Seat seat) {
  boost::container::static_vector<int, reason_count + 1> reasons{reason_count};
  for (const Verdict& verdict : match.verdicts) {
    const int reason = static_cast<int>(verdict.reason);
    if (verdict.loser == seat && std::ranges::count(reasons, reason) == 0)
      reasons.push_back(reason);
  }
  return reasons;
}

}  // namespace

int ReportPage::count_kinds(const MatchRecord& match) {
  constexpr int enough = 3;
  int rarest = 2 * enough;
  const std::vector<Finish> finishes = finishes_of(rules_, match);
  for (const Seat seat : SeatSet::first(rules_.players)) {
    const Finish& own = finishes[index(seat)];
    const auto reasons = reasons_of(match, seat);
    for (const Finish& other : finishes) {
      // The bot itself stands for "any opponent". Those kinds come first if not all kinds fit.
      const bool is_any = other.bot == own.bot;
      const MatchResult result =
          result_for(own, is_any ? std::span{finishes} : std::span{&other, 1});
      const std::uint64_t meeting =
          mix(mix(scramble(index(own.bot)), index(other.bot)), static_cast<int>(result));
      for (const int reason : reasons) {
        std::uint8_t& count = kind_counts_[mix(meeting, reason) % kind_counts_.size()];
        if (count < enough) rarest = std::min(rarest, 2 * count++ + (is_any ? 0 : 1));
      }
    }
  }
  return rarest;
}

void ReportPage::offer(const MatchRecord& match) {
  const DropOrder order{count_kinds(match), scramble(match.fixture.number)};
  if (lowest_dropped_ && order >= *lowest_dropped_) return;
  sample_.emplace(order, match);
  rounds_ += size_in_rounds(match);
  while (rounds_ > max_rounds) {
    const auto dropped = sample_.extract(std::prev(sample_.end()));
    lowest_dropped_ = dropped.key();
    rounds_ -= size_in_rounds(dropped.mapped());
  }
}

void ReportPage::offer(const CipherRecord& job) {
  jobs_.emplace(job.outcome == CipherOutcome::correct, job);
  if (jobs_.size() > max_jobs) jobs_.erase(std::prev(jobs_.end()));
}

std::string ReportPage::html(const Tally& tally, const Reviewer* reviewer) const {
  const RatedTally rated{tally};
  boost::json::object data{{"results", results_view(rated)},
                           {"names", names_view(tally.plan())},
                           {"profiles", profile_views(rated)}};
  if (reviewer != nullptr) add_house_words(data["results"].at("rules").as_object(), tally.plan());
  boost::json::array& jobs = data["jobs"].emplace_array();
  for (const auto& [is_correct, job] : jobs_) jobs.emplace_back(job_view(tally.plan(), job));
  if (featured_) data["featured"] = featured_->fixture.number;
  boost::json::object& matches = data["matches"].emplace_object();
  const auto add = [&](MatchRecord match) {
    std::erase_if(match.rejected, may_be_private);
    matches[std::to_string(match.fixture.number)] = match_json(tally.plan(), match, reviewer);
  };
  for (const auto& [order, match] : sample_) add(match);
  if (featured_) add(*featured_);
  return html_of(Page::tournament, std::move(data));
}

}  // namespace ghost::sim
