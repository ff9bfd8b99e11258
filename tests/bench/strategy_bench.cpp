// Measures the champion against its targets: strategy_bench [WORD_LIST [PART]]

#include "engine/strategy/champion/tables/no_repeats_solver.hpp"
#include "tests/bench/strategy/figures.hpp"
#include "tests/bench/strategy/oracle.hpp"
#include "tests/bench/strategy/parts.hpp"
#include "tests/bench/strategy/timing.hpp"
#include "tests/bench/whole_matches.hpp"
#include "tests/engine/expected_losses.hpp"

namespace ghost::bench {
namespace {

using namespace test;

Arena champion_against(std::string_view others, const Rules& rules, const WordList& words,
                       double knows = 1, std::uint64_t seed = 1) {
  Arena arena{rules, words, seed};
  arena.add(make_strategy("champion"), knows);
  arena.fill(others, knows);
  return arena;
}

Rules private_round(int opening) {
  return {.rounds = 1, .opening = opening, .disclosure = Disclosure::withheld};
}

void compare_with_best_response(const WordList& words, int players, NamedPolicy others,
                                int matches) {
  Arena arena{{.players = players, .rounds = 1}, words};
  arena.add(make_strategy("champion"));
  for (int seat = 1; seat < players; ++seat)
    arena.add(std::make_unique<PolicyStrategy>(others.letters));
  const Figure lost =
      Figure::of(batches, [&] { return arena.play(matches / batches).percent_lost(); });
  const MatchTrie solved{*arena.game().dictionary(), players};
  const double best = 100 * share_of_rounds_lost(solved, best_response, others.letters);
  check(fmt::format("{} seats, {}", players, others.name), lost,
        fmt::format("at most {:.2f} + 0.5", best), lost.mean <= best + 0.5);
}

void measure_open_tables(const WordList& words) {
  heading("Rounds lost (%) from a blank memory, against the exact best response");
  for (int players = 2; players <= 6; ++players) {
    for (const NamedPolicy& others : baseline_policies) {
      compare_with_best_response(words, players, others, 240'000);
    }
  }
  heading("The same at larger tables, and against players of whom it has no model");
  for (const int players : {8, 12})
    compare_with_best_response(words, players, baseline_policies[0], 60'000);
  for (int players = 2; players <= 4; ++players) {
    for (const NamedPolicy& others : unmodelled_policies) {
      compare_with_best_response(words, players, others, 60'000);
    }
  }
}

void measure_half_knowledge(const WordList& words, int opening, int draws, double limit) {
  std::vector<double> lost;
  std::vector<double> with_both_halves;
  std::vector<double> with_all;
  for (int draw = 1; draw <= draws; ++draw) {
    Arena arena = champion_against("minimax", private_round(opening), words, 0.5, draw);
    lost.push_back(arena.play(20'000).percent_lost());
    const Game& game = arena.game();
    const Dictionary& rivals = arena.dictionary_of(1);
    const Dictionary both{words_of_either(arena.dictionary_of(0), rivals), rivals.min_length()};
    with_both_halves.push_back(Oracle{game, rivals, both}.percent_lost());
    with_all.push_back(Oracle{game, rivals, *game.dictionary()}.percent_lost());
  }
  const auto with_range = [](std::string_view who, const std::vector<double>& values) {
    return fmt::format("{} ({:.1f} to {:.1f})", who, std::ranges::min(values),
                       std::ranges::max(values));
  };
  check_at_most(with_range(fmt::format("opening {}, {} draws", opening, draws), lost),
                Figure::of(lost), limit);
  note(with_range("  an oracle with both halves", with_both_halves), Figure::of(with_both_halves));
  note(with_range("  an oracle with all words", with_all), Figure::of(with_all));
}

void measure_private_dictionary(const WordList& words) {
  heading("Rounds lost (%) of 20,000 against minimax, each knowing a random half");
  measure_half_knowledge(words, 0, 60, 10);
  measure_half_knowledge(words, 2, 10, 30);

  heading("Matches won (%) of 2,400 with a private dictionary that both know in full");
  for (const double feigned : {0.0, 0.05, 0.5}) {
    Arena arena{{.disclosure = Disclosure::withheld}, words};
    arena.add(make_strategy("champion"));
    arena.add(std::make_unique<Feigner>(make_strategy("minimax"), feigned));
    const Figure won = percent_won(std::move(arena));
    check(fmt::format("minimax, feigning in {}% of lost positions", 100 * feigned), won,
          "at least 50", won.mean >= 50);
  }
}

void measure_bans(const WordList& words) {
  heading("Five-life matches won (%), with no repeats");
  for (int players = 2; players <= 4; ++players) {
    for (const std::string_view others : strategy_names()) {
      if (others == "champion" || others == "equilibrium") continue;
      Arena arena = champion_against(others, {.players = players, .no_repeats = true}, words);
      const Figure won = Figure::of(batches, [&] { return arena.play(180).percent_won(); });
      const double share = 100.0 / players;
      check(fmt::format("{} seats, {}", players, others), won, fmt::format("over {:.1f}", share),
            won.mean - won.margin > share);
    }
  }
  const Dictionary dictionary{words, Rules{}.min_length};
  fmt::print("  A duel bans at most 8 words before its last round; {} would change who wins it.\n",
             champion::NoRepeatsSolver{dictionary}.bans_to_flip(MatchTrie{dictionary}));
}

void measure_changes_of_style(const WordList& words) {
  heading("Rounds lost (%) less minimax's, against players who keep changing their style");
  // Each style follows each of the others.
  const std::vector<LetterPolicy> styles{contest_letters, random_letters,  minimax_letters,
                                         random_letters,  contest_letters, minimax_letters};
  for (int players = 2; players <= 4; ++players) {
    for (const int rounds_each : {4, 60, 1200}) {
      const auto arena_for = [&](std::string_view strategy) {
        Arena arena{{.players = players, .rounds = 1}, words};
        arena.add(make_strategy(strategy));
        for (int seat = 1; seat < players; ++seat) {
          arena.add(std::make_unique<PolicyStrategy>(styles, rounds_each));
        }
        return arena;
      };
      Arena champion = arena_for("champion");
      Arena minimax = arena_for("minimax");
      const Figure excess = Figure::of(batches, [&] {
        return champion.play(7200).percent_lost() - minimax.play(7200).percent_lost();
      });
      check_at_most(fmt::format("{} seats, every {} rounds", players, rounds_each), excess, 0);
    }
  }
}

void time_decisions(std::string_view what, Arena arena, int matches, double limit) {
  arena.play(matches);
  std::vector<double> p99s;
  std::vector<double> moves;
  const Figure median = Figure::of(batches, [&] {
    const Timing timing = time_first_entrant(arena, matches);
    p99s.push_back(timing.p99_decision);
    moves.push_back(timing.per_move);
    return timing.median_decision;
  });
  check_at_most(what, median, limit);
  note("  p99", Figure::of(p99s));
  note("  mean, with all learning", Figure::of(moves));
}

void measure_speed(const WordList& words) {
  heading("Microseconds for the median decision");
  const Rules four{.players = 4};
  const Rules no_repeats{.players = 4, .no_repeats = true};
  time_decisions("2 seats, random", champion_against("random", {}, words), 4000, 2);
  time_decisions("2 seats, casual", champion_against("casual", {}, words), 2000, 2);
  time_decisions("4 seats, minimax", champion_against("minimax", four, words), 1000, 2);
  time_decisions("4 seats, minimax, no repeats", champion_against("minimax", no_repeats, words),
                 400, 2);
  time_decisions("4 seats, casual, no repeats", champion_against("casual", no_repeats, words), 400,
                 2);
  time_decisions("private, 2 seats, minimax",
                 champion_against("minimax", private_round(2), words, 0.5), 2000, 20);
}

/// `analyze` comes first, as a child's peak memory starts at its parent's.
constexpr std::array parts{Part{"analyze", measure_match_solver},
                           Part{"matches", measure_best_responses},
                           Part{"outsiders", measure_outsiders},
                           Part{"superghost", measure_superghost},
                           Part{"mixed", measure_mixed_tables},
                           Part{"tables", measure_other_tables},
                           Part{"bans", measure_bans},
                           Part{"rounds", measure_open_tables},
                           Part{"styles", measure_changes_of_style},
                           Part{"private", measure_private_dictionary},
                           Part{"speed", measure_speed}};

}  // namespace
}  // namespace ghost::bench

int main(int argc, char** argv) {
  return ghost::bench::run_parts(ghost::bench::parts, argc, argv);
}
