#include "server_sim/results/commentary.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "common/text/duration.hpp"
#include "common/text/notation.hpp"
#include "common/text/shown_text.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"
#include "engine/rules/scoreboard.hpp"
#include "engine/rules/words_in_play.hpp"
#include "engine/text/strings.hpp"
#include "server_sim/results/turns.hpp"

namespace ghost::sim {
namespace {

const std::string& name_in(Seat seat, const TournamentPlan& plan, const Fixture& fixture) {
  return plan.entrants[index(fixture.seating[index(seat)])].name;
}

std::vector<Step> steps_of(const Verdict& verdict) {
  const Round& round = verdict.round;
  std::vector<Step> steps;
  round.replay([&](const Round& before, Move move) {
    if (move.is_challenge()) return steps.push_back({before.to_move(), Action::challenge, move});
    steps.push_back({before.to_move(), Action::letter, move, move.applied_to(before.sequence)});
  });
  if (verdict.reason == Reason::failed_challenge || verdict.reason == Reason::no_word) {
    steps.push_back({round.last_mover(), Action::word});
  }
  return steps;
}

/// Takes this round's times off the front of `times`.
void add_times(std::vector<Step>& steps, const Verdict& verdict,
               std::span<const ReplyTime>& times) {
  for (Step& step : steps) {
    if (times.empty()) return;
    step.microseconds = times.front().microseconds;
    times = times.subspan(1);
  }
  // An illegal reply has a recorded time but no step.
  if (verdict.reason == Reason::illegal && !times.empty()) times = times.subspan(1);
}

void add_substitutions(std::vector<Step>& steps, int round, const MatchRecord& match) {
  for (const Substitution& move : match.substitutions) {
    if (move.round == round && move.turn < std::ssize(steps)) steps[move.turn].by_substitute = true;
  }
}

std::string remark_on(Marks marks) {
  if (marks.unjudged) return marks.bluff ? "a bluff, too hard to judge" : "too hard to judge";
  if (!marks.blunder) return marks.bluff ? "a bluff" : "";
  return marks.bluff ? "a bluff that throws away a safe round" : "throws away a safe round";
}

void add_marks(std::vector<Step>& steps, const Round& round, const Solver& solver) {
  round.replay([&](const Round& before, Move move) {
    Step& step = steps[before.moves.size()];
    step.marks = marks_of(solver, before, move, review_limits);
    step.remark = remark_on(step.marks);
  });
}

/// Without a `solver`, it can only take the loser's last move.
void find_losing_step(RoundCommentary& commentary, const Verdict& verdict, const Solver* solver,
                      const Rules& rules) {
  std::vector<Step>& steps = commentary.steps;
  commentary.losing_step = steps.size();
  commentary.was_avoidable = is_forfeit(verdict.reason);
  if (commentary.was_avoidable) return;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    if (steps[at].seat == verdict.loser && steps[at].action != Action::word)
      commentary.losing_step = at;
  }
  const auto losing =
      solver != nullptr ? losing_answer(*solver, verdict, review_limits) : std::nullopt;
  if (!losing) return;
  commentary.losing_step = losing->round.moves.size();
  commentary.was_avoidable = losing->is_proved;
  if (losing->missed.empty()) return;
  std::vector<std::string> codes;
  for (const Reply& safe : losing->missed) codes.push_back(answer_code(safe, losing->round, rules));
  Step& step = steps[commentary.losing_step];
  step.marks.blunder = true;
  step.remark =
      fmt::format("{}; safe: {}", remark_on(step.marks), safe_moves_text(codes, rules.alphabet));
}

/// Only a certainty is 0% or 100%.
std::string percent_of_chance(double chance) {
  const bool is_certain = chance < tie_margin || chance > 1 - tie_margin;
  return fmt::format("{:.0f}%", is_certain ? 100 * chance : std::clamp(100 * chance, 1.0, 99.0));
}

void mark_lost_chance(Step& step, double before, double after) {
  constexpr double large_loss = 0.1;
  const bool was_won = before > 1 - tie_margin;
  if (step.marks.blunder || before - after < (was_won ? 100 * tie_margin : large_loss)) return;
  step.hurts_match = true;
  step.remark += fmt::format("{}{} from {} to {}", step.remark.empty() ? "" : "; ",
                             was_won ? "throws away a won match, whose chance falls"
                                     : "lowers its chance of winning the match",
                             percent_of_chance(before), percent_of_chance(after));
}

void add_chances(RoundCommentary& commentary, const Verdict& verdict, const Scoreboard& scoreboard,
                 const SolvedMatch& solution, const Solver& solver) {
  commentary.chances = solution.chances(scoreboard.after_loss(verdict.loser));
  for (Step& step : commentary.steps) step.chances = commentary.chances;
  std::vector<double> before;
  verdict.round.replay([&](Round round, Move move) {
    if (round.moves.size() == 0) before = solution.chances(scoreboard, solver, round);
    Step& step = commentary.steps[round.moves.size()];
    round.play(move);
    step.chances = solution.chances(scoreboard, solver, round);
    if (!before.empty() && !step.chances.empty())
      mark_lost_chance(step, before[index(step.seat)], step.chances[index(step.seat)]);
    before = step.chances;
  });
}

std::string steps_text(const RoundCommentary& commentary, const Verdict& verdict,
                       const TournamentPlan& plan, const MatchRecord& match) {
  const Alphabet& alphabet = plan.rules.alphabet;
  const Sequence opening = verdict.round.opening();
  TextTable table{{"<", "<", "<", "", "<"}};
  if (!opening.empty()) table.add({"", "(opening)", in_capitals(opening, alphabet)});
  for (std::size_t at = 0; const Step& step : commentary.steps) {
    std::string remark = step.remark;
    if (at++ == commentary.losing_step)
      remark.insert(0, remark.empty() ? "the losing move" : "the losing move: ");
    std::string move = "challenges";
    if (step.action == Action::letter) move = in_capitals(step.sequence, alphabet);
    if (step.action == Action::word) {
      move = verdict.word.empty() ? "gives up" : "names " + in_capitals(verdict.word, alphabet);
    }
    if (step.by_substitute) move += " (by a substitute)";
    const std::chrono::microseconds time{step.microseconds.value_or(0)};
    table.add({"", name_in(step.seat, plan, match.fixture), move,
               step.microseconds ? format_measured(time) : "", remark});
  }
  return table.render();  // starts with the empty line of its headings
}

std::string chances_text(std::span<const double> chances, const TournamentPlan& plan,
                         const Fixture& fixture) {
  std::string text;
  for (const Seat seat : SeatSet::first(plan.rules.players)) {
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : ", ", printable(name_in(seat, plan, fixture)),
                    percent_of_chance(chances[index(seat)]));
  }
  return text;
}

std::string lives_text(int left, int lives) {
  if (lives != 5) return fmt::format("Lives left: {}.", left);
  return fmt::format("That makes {}.", std::string_view{"G-H-O-S-T"}.substr(0, 9 - 2 * left));
}

}  // namespace

std::string ending_of(const Verdict& verdict, const TournamentPlan& plan, const Fixture& fixture) {
  const std::string& loser = name_in(verdict.loser, plan, fixture);
  const std::string word = in_capitals(verdict.word, plan.rules.alphabet);
  switch (verdict.reason) {
    case Reason::completed_word: return fmt::format("{} completed {}.", loser, word);
    case Reason::failed_challenge:
      return fmt::format("{} challenged, but {} had {}.", loser,
                         name_in(verdict.round.last_mover(), plan, fixture), word);
    case Reason::no_word:
      if (word.empty()) return loser + " was challenged and had no word.";
      return fmt::format("{} was challenged, and {} does not count.", loser, word);
    case Reason::late: return loser + " ran out of time.";
    case Reason::illegal: return loser + " made an illegal reply.";
    case Reason::disconnected: return loser + " was not connected.";
    case Reason::broken_frame: return loser + " sent a broken frame.";
  }
  return {};
}

MatchTrie words_at_start(const Game& game, const MatchRecord& match) {
  return match.house_words ? match.house_words->applied_to(*game.dictionary()) : game.words();
}

std::optional<std::string> rejected_in(const MatchRecord& match, int round) {
  const auto reply = std::ranges::lower_bound(match.rejected, round, {}, &RejectedReply::round);
  if (reply == match.rejected.end() || reply->round != round) return std::nullopt;
  return shown_text(reply->text, RejectedReply::max_bytes);
}

std::vector<RoundCommentary> annotate_rounds(const TournamentPlan& plan, const MatchRecord& match,
                                             const Reviewer* reviewer) {
  std::optional<MatchTrie> words;
  if (reviewer != nullptr) words = words_at_start(reviewer->game(), match);
  const SolvedMatch* const solution = words ? reviewer->solution_for(match) : nullptr;
  std::span times{match.reply_times};
  std::vector<RoundCommentary> commentaries;
  for (Scoreboard scoreboard{plan.rules}; const Verdict& verdict : match.verdicts) {
    RoundCommentary& commentary = commentaries.emplace_back(
        RoundCommentary{steps_of(verdict), ending_of(verdict, plan, match.fixture),
                        rejected_in(match, verdict.round.number)});
    add_times(commentary.steps, verdict, times);
    add_substitutions(commentary.steps, verdict.round.number, match);
    if (!words) {
      find_losing_step(commentary, verdict, nullptr, plan.rules);
      continue;
    }
    words->set_players(verdict.round.seats.size());
    const Solver solver{plan.rules.variant, *words};
    add_marks(commentary.steps, verdict.round, solver);
    find_losing_step(commentary, verdict, &solver, plan.rules);
    if (solution != nullptr) add_chances(commentary, verdict, scoreboard, *solution, solver);
    retire_word(*words, plan.rules, verdict);
    scoreboard.lose_round(verdict.loser);
  }
  return commentaries;
}

std::string match_text(const TournamentPlan& plan, const MatchRecord& match,
                       const Reviewer* reviewer) {
  const SeatSet seats = SeatSet::first(plan.rules.players);
  std::string text = fmt::format("Match {}:", match.fixture.number);
  for (const Seat seat : seats) {
    text += (seat == Seat{0} ? " " : " vs ") + printable(name_in(seat, plan, match.fixture));
  }
  Scoreboard scoreboard{plan.rules};
  for (const RoundCommentary& commentary : annotate_rounds(plan, match, reviewer)) {
    const Verdict& verdict = match.verdicts[scoreboard.rounds_played()];
    scoreboard.lose_round(verdict.loser);
    text += fmt::format("\n\nRound {}{}  {} {}", scoreboard.rounds_played(),
                        steps_text(commentary, verdict, plan, match), printable(commentary.ending),
                        lives_text(scoreboard.lives(verdict.loser), plan.rules.lives));
    if (commentary.rejected) text += "\n  It sent: " + *commentary.rejected;
    if (!commentary.chances.empty() && !scoreboard.finished()) {
      text += fmt::format("\n  Chances of winning, if all play their best: {}.",
                          chances_text(commentary.chances, plan, match.fixture));
    }
  }
  TextTable places{{"Place", "<Bot", "Lives"}};
  for (int place = 1; place <= seats.size(); ++place) {
    for (const Seat seat : seats) {
      if (scoreboard.place(seat) != place) continue;
      places.add({std::to_string(place), name_in(seat, plan, match.fixture),
                  std::to_string(scoreboard.lives(seat))});
    }
  }
  return text + "\n\n" + places.render();
}

}  // namespace ghost::sim
