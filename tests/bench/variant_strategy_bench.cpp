// Measures the champion in the variants: variant_strategy_bench [WORD_LIST [PART]]

#include <deque>

#include <malloc.h>

#include "tests/bench/strategy/figures.hpp"
#include "tests/bench/strategy/fragment_odds.hpp"
#include "tests/bench/strategy/parts.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/variant_games.hpp"

namespace ghost::bench {
namespace {

using test::Arena;

Arena table_of(std::string_view ours, std::string_view others, const Rules& rules,
               const WordList& words, double knows = 1, std::uint64_t seed = 1) {
  Arena arena{rules, words, seed};
  arena.add(make_strategy(ours), knows);
  arena.fill(others, knows);
  return arena;
}

std::string label(const Rules& rules, std::string_view others) {
  return fmt::format("{}, {} seats, {}{}", rules.variant.name, rules.players, others,
                     rules.opening > 0 ? fmt::format(", opening {}", rules.opening) : "");
}

void compare_with_best_response(const WordList& words, const Rules& rules,
                                std::string_view others) {
  Arena arena = table_of("champion", others, rules, words);
  const FragmentGraph* graph = Solver{rules.variant, arena.game().words()}.graph();
  if (graph == nullptr) throw InputError{"the list is too large for an exact best response"};
  const double best = least_percent_lost(*graph, rules.players, others == "minimax");
  const Figure lost = Figure::of(batches, [&] { return arena.play(6000).percent_lost(); });
  check(label(rules, others), lost, fmt::format("at most {:.2f} + 0.5", best),
        lost.mean <= best + 0.5);
}

void measure_graphs(const WordList& words) {
  heading("Rounds lost (%) of 60,000 from a blank memory, against the exact best response");
  for (const Variant& variant : test::graph_variants) {
    for (int players = 2; players <= 4; ++players) {
      const Rules rules{.players = players, .rounds = 1, .variant = variant};
      for (const char* others : {"random", "minimax"})
        compare_with_best_response(words, rules, others);
    }
  }
}

/// Counts the rounds in which the first entrant had a safe move, and those of them that it lost.
struct SafeRounds {
  void count(const Arena& arena, const Verdict& verdict) {
    const MatchTrie words{*arena.game().dictionary(), verdict.round.seats.size()};
    const Solver solver{arena.game().rules().variant, words};
    bool was_safe = false;
    verdict.round.replay([&](const Round& past, Move /*move*/) {
      if (was_safe || past.to_move() != arena.our_seat()) return;
      was_safe = solver.leads_to_word(past.sequence) &&
                 solver.outcome(past.sequence, solver.mover(past.sequence)) == Outcome::safe;
    });
    if (was_safe) ++rounds;
    if (was_safe && verdict.loser == arena.our_seat()) ++lost;
  }

  int rounds = 0;
  int lost = 0;
};

void compare_with_minimax(const WordList& words, const Rules& rules, std::string_view others) {
  constexpr int rounds = 240;
  Arena champion = table_of("champion", others, rules, words);
  Arena minimax = table_of("minimax", others, rules, words);
  SafeRounds safe;
  const auto count = [&](const Referee& referee) {
    safe.count(champion, referee.verdicts().front());
  };
  const Figure ours =
      Figure::of(batches, [&] { return champion.play(rounds, count).percent_lost(); });
  const Figure theirs = Figure::of(batches, [&] { return minimax.play(rounds).percent_lost(); });
  if (ours.mean == 0 && theirs.mean == 0) {
    note(label(rules, others), ours, "minimax loses none either");
  } else {
    check(label(rules, others), ours,
          fmt::format("below {:.2f} ± {:.2f}", theirs.mean, theirs.margin),
          ours.mean < theirs.mean);
  }
  check_at_most(fmt::format("  lost, of {} rounds with a safe move", safe.rounds),
                {static_cast<double>(safe.lost)}, 0);
}

void measure_searches(const WordList& words) {
  heading("Rounds lost (%) of 2,400 from a blank memory, against those of minimax in its place");
  for (const Variant& variant : test::searched_variants) {
    for (const auto& [players, opening] : {std::pair{2, 0}, {2, 3}, {3, 0}, {4, 0}}) {
      const Rules rules{.players = players, .rounds = 1, .opening = opening, .variant = variant};
      for (const char* others : {"random", "casual"}) compare_with_minimax(words, rules, others);
    }
  }
}

void measure_half_knowledge(const WordList& words, const Variant& variant) {
  const Rules rules{.rounds = 1, .disclosure = Disclosure::withheld, .variant = variant};
  std::uint64_t draw = 0;
  const Figure lost = Figure::of(batches, [&] {
    return table_of("champion", "minimax", rules, words, 0.5, ++draw).play(200).percent_lost();
  });
  check(label(rules, "minimax"), lost, "below 50", lost.mean + lost.margin < 50);
}

void measure_private_variants(const WordList& words) {
  heading("Rounds lost (%) of the first 200 against minimax, each knowing a random half");
  for (const Variant& variant : test::four_variants) measure_half_knowledge(words, variant);
}

/// Counts the rounds that one of two opponents lost, while they had unequal numbers of lives.
struct LeaderLosses {
  void count(const Arena& arena, const Referee& referee) {
    Scoreboard scoreboard{arena.game().rules()};
    for (const Verdict& verdict : referee.verdicts()) {
      SeatSet others = verdict.round.seats;
      others.erase(arena.our_seat());
      others.erase(verdict.loser);
      if (others.size() == 1) {
        const int lead = scoreboard.lives(verdict.loser) - scoreboard.lives(others.front());
        if (lead != 0) ++rounds;
        if (lead > 0) ++by_leader;
      }
      scoreboard.lose_round(verdict.loser);
    }
  }

  int rounds = 0;
  int by_leader = 0;
};

/// The leader's share of those rounds, for a champion that is told the rules `told`.
Figure percent_lost_by_leader(const WordList& words, const Rules& rules, const Rules& told) {
  Arena arena{rules, words};
  arena.add(make_strategy("champion"), solve_game(told, words, {0.5, 1}));
  arena.fill("minimax", 0.5);
  const int matches = rules.variant.allows_gaps() ? 30 : 150;
  return Figure::of(batches, [&] {
    LeaderLosses losses;
    arena.play(matches, [&](const Referee& referee) { losses.count(arena, referee); });
    return 100.0 * losses.by_leader / losses.rounds;
  });
}

/// The order of play moves the leader's share too. So the baseline is a champion that takes the
/// match for so long a one that a lead of a few lives hardly matters.
void compare_with_indifference(const WordList& words, const Variant& variant) {
  const Rules rules{
      .players = 3, .rounds = 5, .disclosure = Disclosure::withheld, .variant = variant};
  Rules long_match = rules;
  long_match.lives = max_lives;
  long_match.rounds = 0;
  const Figure minding = percent_lost_by_leader(words, rules, rules);
  const Figure indifferent = percent_lost_by_leader(words, rules, long_match);
  check(variant.name, minding,
        fmt::format("over {:.2f} ± {:.2f}", indifferent.mean, indifferent.margin),
        minding.mean > indifferent.mean);
}

void measure_choice_of_loser(const WordList& words) {
  heading("The leader's share (%) of two minimax opponents' losses, each knowing a random half");
  for (const Variant& variant : variants) compare_with_indifference(words, variant);
}

void measure_sharing(const WordList& words) {
  constexpr int matches = 1000;
  heading("Bytes on the heap for each of 1,000 live matches");
  const auto heap_bytes = [] {
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
  };
  const std::array<std::string_view, 2> names{"a", "b"};
  const SharedHouseWords changes{{{"ghostlier", "spookery"}, {"ghost", "spook"}}};
  for (const Variant& variant : test::four_variants) {
    const SolvedGame game = solve_game({.variant = variant}, words, {});
    const auto champion = make_strategy("champion");
    champion->enter(game.rules, game.dictionary);
    finish_tasks(*champion);
    const auto bytes_with = [&](const SharedHouseWords& house) {
      const MatchSetup setup{game.rules, *game.dictionary, house, names, Seat{0}, 0};
      const Round round{.seats = SeatSet::first(2)};
      Participant{*champion, setup}.reply_to(round);  // makes the proofs that all will share
      const double before = heap_bytes();
      std::deque<Participant> live;
      while (live.size() < matches) live.emplace_back(*champion, setup).reply_to(round);
      return (heap_bytes() - before) / matches;
    };
    test::show(fmt::format("  {}", variant.name), bytes_with({}), "bytes");
    test::show("    with four house words", bytes_with(changes), "bytes");
  }
}

/// The first entrant's moves that the replays mark as throwing away a safe round.
int count_blunders(const std::string& database, int matches) {
  int blunders = 0;
  for (int number = 0; number < matches; ++number) {
    const auto match = test::json_of(
        test::run({"ghost-sim", "report", database, "--match", std::to_string(number), "--json"}));
    for (const auto& round : match.at("rounds").as_array()) {
      for (const auto& step : round.at("steps").as_array()) {
        const auto& seat = match.at("seats").at(step.at("seat").to_number<std::size_t>());
        if (seat.at("bot") == 0 && step.as_object().contains("blunder")) ++blunders;
      }
    }
  }
  return blunders;
}

/// With the real programs, so that the champion shares no proofs with anyone.
void play_on_the_clock(const WordList& words, const Variant& variant, int players,
                       std::string_view flags) {
  constexpr int matches = 12;
  const test::TempFolder folder;
  const std::string list = folder.write("words.txt", words.text());
  const std::string database = folder.path("results.db");
  const std::string game =
      fmt::format("--variant {} --players {} {}", variant.name, players, flags);
  std::string line = fmt::format(
      "ghost-sim run {} --matches {} --move-time 1s --seed 1 --json --bot champion", game, matches);
  for (int seat = 1; seat < players; ++seat) line += " --bot random";
  const auto summary =
      test::json_of(test::run(test::command(line, {"--words", list, "--db", database})));
  const auto figure = [&](std::string_view key) {
    return test::number_at(summary, fmt::format("/bots/0/{}", key));
  };
  fmt::print("  {}\n", game);
  test::show_at_most(fmt::format("    late, of {} replies", figure("reply_us/count")),
                     figure("rounds_lost_by_reason/late"), 0, "");
  test::show("    median reply", figure("reply_us/p50") / 1000, "ms");
  test::show("    slowest reply", figure("reply_us/max") / 1000, "ms");
  if (flags.starts_with("--dictionary private")) return;
  test::show_at_most("    safe rounds thrown away", count_blunders(database, matches), 0, "");
}

void measure_clock(const WordList& words) {
  heading("Over TCP on a 1 s clock, in 12 five-life matches at once against random");
  for (const Variant& variant : test::searched_variants) {
    play_on_the_clock(words, variant, 2, "--no-repeats");
    play_on_the_clock(words, variant, 3, "--allow qxzzy,cguu --ban quiz,quay,ghost");
    play_on_the_clock(words, variant, 3, "--dictionary private --opening 2");
    play_on_the_clock(words, variant, 4, "--no-repeats");
  }
}

constexpr std::array variant_parts{Part{"graphs", measure_graphs},
                                   Part{"searches", measure_searches},
                                   Part{"private", measure_private_variants},
                                   Part{"losers", measure_choice_of_loser},
                                   Part{"sharing", measure_sharing},
                                   Part{"clock", measure_clock}};

}  // namespace
}  // namespace ghost::bench

int main(int argc, char** argv) {
  return ghost::bench::run_parts(ghost::bench::variant_parts, argc, argv);
}
