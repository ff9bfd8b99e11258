// A page for one entrant, with nothing of any other's on it. It needs no script.
#pragma once

#include <span>
#include <string>

#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/move_review.hpp"

namespace ghost::sim {

struct Feedback {
  std::string standing;              // as in "Rank 3 of 12."
  std::vector<std::string> crashes;  // how its program ended, each time
  std::optional<double> safe_share;
  std::optional<std::vector<Mistake>> mistakes;  // none while the words are secret
  std::string log;
};

std::string feedback_html(const BotReport& report, const Feedback& feedback);
std::string feedback_html(const TournamentPlan& plan, const Incident& absent, std::string_view log);

}  // namespace ghost::sim
