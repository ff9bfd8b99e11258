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
    steps[before.moves.size()].marks = marks_of(solver, before, move, review_limits);
  });
}

std::string steps_text(const std::vector<Step>& steps, const Verdict& verdict,
                       const TournamentPlan& plan, const MatchRecord& match) {
  const Alphabet& alphabet = plan.rules.alphabet;
  const Sequence opening = verdict.round.opening();
  TextTable table{{"<", "<", "<", "", "<"}};
  if (!opening.empty()) table.add({"", "(opening)", in_capitals(opening, alphabet)});
  for (const Step& step : steps) {
    std::string move = "challenges";
    if (step.action == Action::letter) move = in_capitals(step.sequence, alphabet);
    if (step.action == Action::word) {
      move = verdict.word.empty() ? "gives up" : "names " + in_capitals(verdict.word, alphabet);
    }
    if (step.by_substitute) move += " (by a substitute)";
    const std::chrono::microseconds time{step.microseconds.value_or(0)};
    table.add({"", name_in(step.seat, plan, match.fixture), move,
               step.microseconds ? format_measured(time) : "", remark_on(step.marks)});
  }
  return table.render();  // starts with the empty line of its headings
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
                                             const Game* game) {
  std::optional<MatchTrie> words;
  if (game != nullptr) words = words_at_start(*game, match);
  std::span times{match.reply_times};
  std::vector<RoundCommentary> commentaries;
  for (const Verdict& verdict : match.verdicts) {
    std::vector<Step> steps = steps_of(verdict);
    add_times(steps, verdict, times);
    add_substitutions(steps, verdict.round.number, match);
    if (words) {
      words->set_players(verdict.round.seats.size());
      add_marks(steps, verdict.round, Solver{plan.rules.variant, *words});
      retire_word(*words, plan.rules, verdict);
    }
    commentaries.push_back({std::move(steps), ending_of(verdict, plan, match.fixture),
                            rejected_in(match, verdict.round.number)});
  }
  return commentaries;
}

std::string match_text(const TournamentPlan& plan, const MatchRecord& match, const Game* game) {
  const SeatSet seats = SeatSet::first(plan.rules.players);
  std::string text = fmt::format("Match {}:", match.fixture.number);
  for (const Seat seat : seats) {
    text += (seat == Seat{0} ? " " : " vs ") + printable(name_in(seat, plan, match.fixture));
  }
  Scoreboard scoreboard{plan.rules};
  for (const RoundCommentary& commentary : annotate_rounds(plan, match, game)) {
    const Verdict& verdict = match.verdicts[scoreboard.rounds_played()];
    scoreboard.lose_round(verdict.loser);
    text += fmt::format("\n\nRound {}{}  {} {}", scoreboard.rounds_played(),
                        steps_text(commentary.steps, verdict, plan, match),
                        printable(commentary.ending),
                        lives_text(scoreboard.lives(verdict.loser), plan.rules.lives));
    if (commentary.rejected) text += "\n  It sent: " + *commentary.rejected;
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
