#include "server_sim/web/feedback_folder.hpp"

#include "common/cli/bot_output.hpp"
#include "common/text/output_file.hpp"
#include "server_sim/results/standings.hpp"
#include "server_sim/web/feedback_page.hpp"

namespace ghost::sim {

std::size_t write_feedback(const Database& database, const Game* game,
                           const std::filesystem::path& folder) {
  const TournamentPlan& plan = database.plan();
  Tally tally{plan};
  std::optional<MoveReview> review;
  if (game != nullptr) review.emplace(*game, plan.entrants.size());
  std::vector<BotReport> reports;
  while (reports.size() < plan.entrants.size())
    reports.emplace_back(plan, static_cast<BotId>(reports.size()));
  database.for_each_match([&](const MatchRecord& match) {
    tally.add(match);
    if (review) review->add(match);
    for (const BotId bot : match.fixture.seating) reports[index(bot)].add(match);
  });
  std::map<std::string, std::vector<std::string>> crashes;
  database.for_each_incident([&](const Incident& incident) {
    tally.add(incident);
    if (incident.kind == Incident::Kind::restarted || incident.kind == Incident::Kind::given_up) {
      crashes[incident.name].push_back(incident.reason);
    }
  });

  std::filesystem::create_directories(folder);
  const auto write = [&](const std::string& name, const std::string& html) {
    replace_file(folder / (cli::file_name_for(name) + ".html"), html);
  };
  const Standings standings = rank_bots(tally);
  for (std::size_t number = 0; number < reports.size(); ++number) {
    const auto bot = static_cast<BotId>(number);
    const Entrant& entrant = plan.entrants[number];
    const std::size_t rank = standings.ranks[number];
    reports[number].complete_from(tally);
    const Feedback feedback{
        rank == Standings::unranked ? "It has no rank."
                                    : fmt::format("Rank {} of {}.", rank, reports.size()),
        crashes[entrant.name_as_stored()], review ? review->safe_share(bot) : std::nullopt,
        review ? std::optional{review->mistakes(bot)} : std::nullopt,
        database.log_of(entrant.login_name())};
    write(entrant.name, feedback_html(reports[number], feedback));
  }
  for (const Incident& absent : tally.absent())
    write(absent.name, feedback_html(plan, absent, database.log_of(absent.name)));
  return reports.size() + tally.absent().size();
}

}  // namespace ghost::sim
