#include "server_sim/web/bot_views.hpp"

#include <map>
#include <stdexcept>

#include <boost/json/value.hpp>

#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/commentary.hpp"

namespace ghost::sim {
namespace {

void search_in(const BotSearch& search, MatchRange numbers, const auto& visit) {
  search.archive.for_each(numbers, search.plan, [&](const MatchRecord& match) {
    if (search.stop.stop_requested()) throw std::runtime_error{"the search was stopped"};
    visit(match);
  });
}

/// A match's JSON without its moves.
boost::json::object outline_of(const TournamentPlan& plan, const MatchRecord& match) {
  boost::json::object outline = match_json(plan, match, nullptr);
  for (boost::json::value& round : outline["rounds"].as_array()) round.as_object().erase("steps");
  return outline;
}

}  // namespace

boost::json::object BotSearch::matches_view(const MatchFilter& filter) const {
  const MatchRange kept = archive.kept();
  const MatchRange wanted{kept.first, std::clamp(filter.before, kept.first, kept.end)};
  MatchRange unread = wanted.last(max_read_for_page);
  std::map<std::uint64_t, MatchRecord, std::greater<>> found;
  // The steps grow, so that a common kind of match is found by reading only a few.
  for (std::uint64_t step = 256; unread.size() > 0 && found.size() <= matches_per_page; step *= 2) {
    const MatchRange newest = unread.last(step);
    search_in(*this, newest, [&](const MatchRecord& match) {
      if (filter.accepts(plan.rules, match)) found.emplace(match.fixture.number, match);
      if (found.size() > matches_per_page + 1) found.erase(std::prev(found.end()));
    });
    unread.end = newest.first;
  }
  if (found.size() > matches_per_page) {
    unread.end = found.extract(std::prev(found.end())).key() + 1;
  }

  boost::json::array matches;
  for (const auto& [number, match] : found) matches.emplace_back(outline_of(plan, match));
  boost::json::object view{
      {"matches", std::move(matches)}, {"before", nullptr}, {"first_kept", kept.first}};
  if (unread.end > kept.first) view["before"] = unread.end;
  return view;
}

boost::json::object BotSearch::report_view(BotId bot, const Tally* tally, const Game* game) const {
  const MatchRange numbers = archive.kept().last(max_read_for_report);
  BotReport report{
      plan, bot, [this](std::uint64_t match) { return archive.predates_rejected_replies(match); }};
  search_in(*this, numbers, [&](const MatchRecord& match) { report.add(match); });
  if (tally != nullptr && index(bot) < tally->bots().size()) report.complete_from(*tally);
  boost::json::object view = bot_report_json(report, game, stop);
  if (numbers.first > 0) view["lists_start_at"] = numbers.first;
  return view;
}

}  // namespace ghost::sim
