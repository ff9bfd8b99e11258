#include "server_sim/web/feedback_page.hpp"

#include <ranges>

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/shown_text.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/web/assets.hpp"

namespace ghost::sim {
namespace {

using HtmlRow = std::vector<std::string>;

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : shown_lines(text, 4 * text.size() + 4)) {
    safe +=
        c == '<' || c == '>' || c == '&' || c == '"' ? fmt::format("&#{};", +c) : std::string{c};
  }
  return safe;
}

std::string tag(std::string_view name, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", name, escaped(text));
}

std::string html_table(const std::vector<HtmlRow>& rows) {
  std::string html = "<table>\n";
  for (const HtmlRow& row : rows) {
    html += "<tr>";
    for (const std::string& text : row) html += tag(&row == rows.data() ? "th" : "td", text);
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

std::string broken_rule(const Forfeit& forfeit, const TournamentPlan& plan, bool has_crashed) {
  switch (forfeit.reason) {
    case Reason::late: return "An answer must come within " + format_duration(plan.move_time) + '.';
    case Reason::illegal: return fmt::format("The answer must be {}.", legal_lines(forfeit.round));
    case Reason::broken_frame: return "Each message must be a whole frame of the protocol.";
    default:
      return has_crashed ? "The program crashed, and did not answer."
                         : "The bot was not connected.";
  }
}

std::string crashes_html(const BotReport& report, const Feedback& feedback) {
  std::map<std::string, int> counts;
  for (const std::string& cause : feedback.crashes) ++counts[cause];
  std::string html = counts.empty() ? "" : tag("h2", "Crashes");
  for (const auto& [cause, count] : counts) {
    html += tag("p", fmt::format("The program crashed {}: it {}.",
                                 count == 1 ? "once" : fmt::format("{} times", count), cause));
  }
  if (!report.given_up().empty())
    html += tag("p", "It was then given up, and forfeited its remaining rounds.");
  return html;
}

std::string forfeits_html(const BotReport& report, const Feedback& feedback) {
  std::string html = tag("h2", "Forfeits");
  if (!report.stray_line().empty()) {
    html += tag("p", fmt::format("It printed {}, which was no answer. Start a remark with #, or "
                                 "print it to standard error.",
                                 report.stray_line()));
  }
  if (report.forfeits().empty()) return html + tag("p", "It forfeited no round.");
  std::vector<HtmlRow> rows{{"Match", "Round", "Question", "It sent", "The rule"}};
  for (const auto& [key, forfeit] : report.forfeits()) {
    rows.push_back({std::to_string(forfeit.match), std::to_string(forfeit.round.number + 1),
                    request_text(forfeit.round, report.plan().rules), forfeit.sent.value_or(""),
                    broken_rule(forfeit, report.plan(), !feedback.crashes.empty())});
  }
  return html +
         tag("p",
             fmt::format("It forfeited {} of its rounds.", with_commas(report.forfeit_count()))) +
         html_table(rows);
}

std::string mistakes_html(const Feedback& feedback) {
  if (!feedback.mistakes) return "";
  std::string html = tag("h2", "Mistakes");
  if (feedback.safe_share) {
    html += tag("p", fmt::format("Where it had a choice, {:.1f}% of its moves were safe. After a "
                                 "safe move, nobody can force it to lose the round.",
                                 100 * *feedback.safe_share));
  }
  if (feedback.mistakes->empty()) return html + tag("p", "No move threw away a safe round.");
  std::vector<HtmlRow> rows{{"Times", "Question", "It played", "Safe answers", "First in match"}};
  for (const Mistake& mistake : std::views::take(*feedback.mistakes, BotReport::max_listed)) {
    rows.push_back({with_commas(mistake.count), mistake.request, mistake.played, mistake.safe_moves,
                    std::to_string(mistake.first_match)});
  }
  return html + html_table(rows);
}

std::string feedback_frame(const TournamentPlan& plan, std::string_view name,
                           const std::string& body, std::string_view log) {
  return fmt::format(
      assets::feedback_html, fmt::arg("name", escaped(name)),
      fmt::arg("title", escaped(plan.title)),
      fmt::arg("body", body + tag("h2", "Its log") +
                           (log.empty() ? tag("p", "Nothing was logged.") : tag("pre", log))));
}

}  // namespace

std::string feedback_html(const BotReport& report, const Feedback& feedback) {
  const Totals& totals = report.totals();
  const std::string summary =
      tag("p", fmt::format("{} It won {} of {} matches, and lost {} of {} rounds.",
                           feedback.standing, with_commas(totals.wins), with_commas(totals.matches),
                           with_commas(totals.rounds_lost), with_commas(totals.rounds)));
  return feedback_frame(report.plan(), report.name(),
                        summary + crashes_html(report, feedback) + forfeits_html(report, feedback) +
                            mistakes_html(feedback),
                        feedback.log);
}

std::string feedback_html(const TournamentPlan& plan, const Incident& absent,
                          std::string_view log) {
  return feedback_frame(plan, absent.name,
                        tag("h2", "It did not play") + tag("pre", "It " + absent.reason), log);
}

}  // namespace ghost::sim
