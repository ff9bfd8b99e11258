#include "server_sim/web/standing_views.hpp"

#include <ranges>
#include <unordered_map>

#include <boost/json/value.hpp>

#include "engine/text/strings.hpp"
#include "server_sim/results/currency.hpp"
#include "server_sim/results/summary.hpp"
#include "server_sim/results/summary_verdict.hpp"
#include "server_sim/web/views.hpp"

namespace ghost::sim {
namespace {

namespace json = boost::json;

/// Only the cause. The lines after it are the program's own, and earlier releases put paths in it.
json::array absent_view(const Tally& tally) {
  std::vector<Incident> shown;
  for (const Incident& bot : tally.absent()) {
    const auto label = tally.plan().labels.find(bot.name);
    const bool has_label = label != tally.plan().labels.end();
    if (has_label && label->second.is_hidden) continue;
    std::string cause = bot.reason.substr(0, bot.reason.find('\n'));
    if (cause.find('/') != std::string::npos) cause = "cannot be started";
    shown.push_back({bot.kind, has_label ? label->second.name : bot.name, cause});
  }
  return absent_json(shown);
}

/// [ahead, level, behind] for each row and column.
json::array meetings_view(const Tally& tally, std::span<const BotId> bots) {
  json::array rows;
  for (const std::vector<HeadToHead>& records : tally.pairs().cross_table(bots, bots)) {
    json::array row;
    for (const HeadToHead& met : records)
      row.emplace_back(json::array{met.ahead, met.level, met.behind});
    rows.emplace_back(std::move(row));
  }
  return rows;
}

/// What every list of bots has in common, worked out once.
class ShownField {
 public:
  explicit ShownField(const RatedTally& rated)
      : tally_{&rated.tally()},
        standings_{&rated.standings()},
        currency_{currency_of(*tally_)},
        listed_{current_first(standings_->ranking, currency_)} {
    std::erase_if(listed_, [this](BotId bot) { return entrant(bot).is_hidden; });
    for (const std::size_t rank : standings_->ranks) ++bots_by_rank_[rank];
    for (const BotId bot : listed_) versions_[entrant(bot).login_name()].push_back(bot);
  }

  std::span<const BotId> listed() const { return listed_; }

  json::object row(BotId bot) const {
    json::object view = bot_json(*tally_, *standings_, index(bot));
    view.erase("stray_line");
    view["bot"] = index(bot);
    view["rank_text"] = rank_text(bot);
    view["remark"] = remark_for(currency_[index(bot)]);
    return view;
  }

  json::object profile(BotId bot, std::size_t most_listed) const {
    json::object view = short_row(bot);
    view["history"] = history_json(tally_->bots()[index(bot)].history);
    json::array versions;
    if (const auto all = versions_.find(entrant(bot).login_name()); all != versions_.end()) {
      for (const BotId version : std::views::take(all->second, static_cast<int>(most_listed)))
        versions.emplace_back(short_row(version));
    }
    view["versions"] = versions.size() > 1 ? std::move(versions) : json::array{};
    return view;
  }

  /// `records` has one for each listed bot.
  json::array opponents(std::span<const HeadToHead> records, std::size_t most_listed) const {
    json::array met;
    for (std::size_t at = 0; at < records.size() && met.size() < most_listed; ++at) {
      if (records[at].count() == 0) continue;
      met.emplace_back(json::object{
          {"bot", index(listed_[at])},
          {"name", entrant(listed_[at]).name},
          {"rank_text", rank_text(listed_[at])},
          {"meetings", json::array{records[at].ahead, records[at].level, records[at].behind}}});
    }
    return met;
  }

 private:
  const Entrant& entrant(BotId bot) const { return tally_->plan().entrants[index(bot)]; }

  std::string rank_text(BotId bot) const {
    const std::size_t rank = standings_->ranks[index(bot)];
    if (rank == Standings::unranked) return "-";
    return (bots_by_rank_.at(rank) > 1 ? "=" : "") + std::to_string(rank);
  }

  json::object short_row(BotId bot) const {
    json::object view = row(bot);
    for (const char* key : {"history", "seats", "reply_us", "cipher_jobs", "rounds_lost_by_reason"})
      view.erase(key);
    return view;
  }

  const Tally* tally_;
  const Standings* standings_;
  std::vector<Currency> currency_;
  std::vector<BotId> listed_;  // without the hidden
  std::unordered_map<std::size_t, std::size_t> bots_by_rank_;
  std::unordered_map<std::string, std::vector<BotId>> versions_;
};

json::array profiles_of(const RatedTally& rated, std::span<const BotId> bots,
                        std::size_t most_listed) {
  constexpr std::size_t rows_at_once = 256;
  const ShownField field{rated};
  json::array profiles;
  for (; !bots.empty(); bots = bots.subspan(std::min(bots.size(), rows_at_once))) {
    const auto rows = bots.first(std::min(bots.size(), rows_at_once));
    for (auto bot = rows.begin();
         const auto& records : rated.tally().pairs().cross_table(rows, field.listed())) {
      json::object profile = field.profile(*bot++, most_listed);
      profile["opponents"] = field.opponents(records, most_listed);
      profiles.emplace_back(std::move(profile));
    }
  }
  return profiles;
}

}  // namespace

json::object results_view(const RatedTally& rated) {
  const Tally& tally = rated.tally();
  const ShownField field{rated};
  const auto leaders = field.listed().first(std::min(field.listed().size(), max_listed_bots));
  json::object view = summary_json(tally, rated.standings());
  view.erase("seed");
  view["absent"] = absent_view(tally);
  json::array& bots = view["bots"].emplace_array();
  for (const BotId bot : leaders) bots.emplace_back(field.row(bot));
  view["meetings"] = meetings_view(tally, leaders);
  const std::string conclusion = verdict_text(tally, rated.standings());
  json::array& lines = view["conclusion"].emplace_array();
  for (const std::string_view line : split(conclusion, "\n")) lines.emplace_back(line);
  view["entrants"] = tally.bots().size();
  view["rules"] = rules_view(tally.plan());
  return view;
}

json::object profile_view(const RatedTally& rated, BotId bot) {
  return profiles_of(rated, {&bot, 1}, max_listed_bots).front().as_object();
}

json::array profile_views(const RatedTally& rated) {
  constexpr std::size_t rows_in_all = 2 * max_listed_bots * max_listed_bots;
  std::vector<BotId> everyone;
  while (everyone.size() < rated.tally().bots().size())
    everyone.push_back(static_cast<BotId>(everyone.size()));
  return profiles_of(
      rated, everyone,
      std::clamp<std::size_t>(rows_in_all / (everyone.size() + 1), 3, max_listed_bots));
}

}  // namespace ghost::sim
