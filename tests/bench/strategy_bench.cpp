// Measures the champion against its targets: strategy_bench [WORD_LIST]

#include "engine/analysis/odds.hpp"
#include "engine/strategy/champion/attrition.hpp"
#include "engine/words/word_file.hpp"
#include "tests/bench/strategy/figures.hpp"
#include "tests/bench/strategy/timing.hpp"

namespace ghost::bench {
namespace {

using test::Arena;

constexpr int batches = 10;

Arena champion_against(std::string_view others, const Rules& rules, const WordList& words,
                       double knows = 1, std::uint64_t seed = 1) {
  Arena arena{rules, words, seed};
  arena.add(make_strategy("champion"), knows);
  arena.fill(others, knows);
  return arena;
}

void compare_with_best_response(Scorecard& card, const WordList& words, int players,
                                NamedPolicy others, int matches) {
  Arena arena{{.players = players, .rounds = 1}, words};
  arena.add(make_strategy("champion"));
  for (int seat = 1; seat < players; ++seat) arena.add(std::make_unique<Yardstick>(others.letters));
  const Figure lost = Figure::of(batches, [&](int) { return arena.play(matches / batches).percent_lost(); });
  const MatchTrie solved{*arena.game().dictionary(), players};
  const double best = 100 * share_of_rounds_lost(solved, best_response, others.letters);
  card.check(fmt::format("{} seats, {}", players, others.name), lost,
             fmt::format("at most {:.2f} + 0.5", best), lost.mean <= best + 0.5);
}

void measure_open_tables(Scorecard& card, const WordList& words) {
  Scorecard::heading("Rounds lost (%) from a blank memory, against the exact best response");
  for (int players = 2; players <= 6; ++players) {
    for (const NamedPolicy& others : yardsticks) {
      compare_with_best_response(card, words, players, others, 240'000);
    }
  }
  Scorecard::heading("The same against players of whom it has no model");
  for (int players = 2; players <= 4; ++players) {
    compare_with_best_response(card, words, players, {"last safe letter", test::last_safe_letter}, 60'000);
    compare_with_best_response(card, words, players, {"vowels first", test::vowels_first}, 60'000);
  }
}

/// The chance of losing to `minimax` for a player who is told the referee's words and its rival's.
double loss_if_told_all(const MatchTrie& all, const MatchTrie& theirs, const std::string& sequence,
                        int turn) {
  const Cursor at = all.find(sequence);
  const Cursor known = theirs.find(sequence);
  const bool is_ours = at.length % 2 == turn;
  if (is_ours && all.is_word(at)) return 0;
  if (!is_ours && deserves_challenge(theirs, known)) return all.is_word(at) ? 1 : 0;
  const LetterSet choices = is_ours ? all.letters(at) : minimax_letters(theirs, known);
  double least = 1;
  double sum = 0;
  for (const char letter : choices) {
    const double loss = loss_if_told_all(all, theirs, sequence + letter, turn);
    least = std::min(least, loss);
    sum += loss;
  }
  return is_ours ? least : sum / choices.size();
}

double percent_lost_if_told_all(const Arena& arena) {
  const MatchTrie& all = arena.game().words();
  const MatchTrie theirs{arena.dictionary_of(1)};
  std::vector<double> losses;
  all.dictionary().for_each_sequence([&](std::string_view opening, NodeId /*node*/) {
    if (std::ssize(opening) != arena.game().rules().opening) return;
    for (const int turn : {0, 1}) losses.push_back(loss_if_told_all(all, theirs, std::string{opening}, turn));
  });
  return 100 * std::reduce(losses.begin(), losses.end()) / static_cast<double>(losses.size());
}

void measure_private_dictionary(Scorecard& card, const WordList& words) {
  Scorecard::heading("Rounds lost (%) of 20,000 against minimax, each knowing a random half");
  for (const auto& [opening, draws, limit] : {std::tuple{0, 20, 10.0}, {2, 10, 30.0}}) {
    const Rules rules{.rounds = 1, .opening = opening, .disclosure = Disclosure::withheld};
    std::vector<double> lost;
    std::vector<double> told;
    for (int draw = 0; draw < draws; ++draw) {
      Arena arena = champion_against("minimax", rules, words, 0.5, 100 + draw);
      lost.push_back(arena.play(20'000).percent_lost());
      told.push_back(percent_lost_if_told_all(arena));
    }
    const auto show = [&](std::string_view who, const std::vector<double>& values) {
      return fmt::format("opening {}, {} ({:.1f} to {:.1f})", rules.opening, who,
                         std::ranges::min(values), std::ranges::max(values));
    };
    card.at_most(show("champion", lost), Figure::of(draws, [&](int draw) { return lost[draw]; }), limit);
    Scorecard::note(show("told everything", told), Figure::of(draws, [&](int draw) { return told[draw]; }));
  }
}

void measure_matches(Scorecard& card, const WordList& words) {
  Scorecard::heading("Five-life matches won (%), with no repeats");
  for (int players = 2; players <= 4; ++players) {
    for (const std::string_view others : strategy_names()) {
      if (others == "champion") continue;
      Arena arena = champion_against(others, {.players = players, .no_repeats = true}, words);
      const Figure won = Figure::of(batches, [&](int) { return arena.play(180).percent_won(); });
      const std::string what = fmt::format("{} seats, {}", players, others);
      const double share = 100.0 / players;
      // Between perfect players the first opener wins, unless eight bans can turn the game around.
      const int bans = champion::Attrition{*arena.game().dictionary()}.bans_to_turn(arena.game().words());
      if (players == 2 && others == "minimax" && bans > 8) {
        card.check(what, won, fmt::format("nobody beats 50: it takes {} bans", bans), won.mean >= share);
      } else {
        card.check(what, won, fmt::format("over {:.1f}", share), won.mean - won.margin > share);
      }
    }
  }
}

void measure_changes_of_style(Scorecard& card, const WordList& words) {
  Scorecard::heading("Rounds lost (%) less minimax's, against players who keep changing their style");
  const std::vector<LetterPolicy> styles{contest_letters, random_letters, minimax_letters,
                                         random_letters,  contest_letters, minimax_letters};
  for (int players = 2; players <= 4; ++players) {
    for (const int rounds_each : {4, 60, 1200}) {
      const auto arena_for = [&](std::string_view strategy) {
        Arena arena{{.players = players, .rounds = 1}, words};
        arena.add(make_strategy(strategy));
        for (int seat = 1; seat < players; ++seat) {
          arena.add(std::make_unique<test::Chameleon>(styles, rounds_each));
        }
        return arena;
      };
      Arena champion = arena_for("champion");
      Arena minimax = arena_for("minimax");
      const Figure excess = Figure::of(batches, [&](int) {
        return champion.play(7200).percent_lost() - minimax.play(7200).percent_lost();
      });
      card.at_most(fmt::format("{} seats, every {} rounds", players, rounds_each), excess, 0);
    }
  }
}

void measure_speed(Scorecard& card, const WordList& words) {
  Scorecard::heading("Microseconds for the median decision, and for each move with all learning");
  const auto measure = [&](std::string_view what, Arena arena, int matches, double limit) {
    arena.play(matches);
    std::vector<Timing> timings;
    card.at_most(what, Figure::of(batches, [&](int) {
                   return timings.emplace_back(time_first_entrant(arena, matches)).median_decision;
                 }), limit);
    Scorecard::note("  each move", Figure::of(batches, [&](int batch) { return timings[batch].per_move; }));
  };
  measure("2 seats, random", champion_against("random", {}, words), 4000, 2);
  measure("2 seats, minimax", champion_against("minimax", {}, words), 4000, 2);
  measure("4 seats, minimax", champion_against("minimax", {.players = 4}, words), 1000, 2);
  measure("4 seats, casual, no repeats",
          champion_against("casual", {.players = 4, .no_repeats = true}, words), 200, 2);
  measure("private, 2 seats, minimax",
          champion_against("minimax", {.rounds = 1, .opening = 2, .disclosure = Disclosure::withheld}, words, 0.5),
          2000, 20);

  Scorecard::heading("Millions of rounds a second on one core");
  Arena arena{{}, words};
  arena.fill("minimax");
  const Figure rate = Figure::of(batches, [&](int) {
    int rounds = 0;
    const double time = microseconds_for([&] { rounds = arena.play(20'000).rounds; });
    return rounds / time;
  });
  card.check("minimax against itself", rate, "at least 1", rate.mean >= 1);
}

}  // namespace
}  // namespace ghost::bench

int main(int argc, char** argv) try {
  using namespace ghost;
  const WordList words = read_word_file(TextFile::open(argc > 1 ? argv[1] : default_word_file)).words;
  bench::Scorecard card;
  bench::measure_open_tables(card, words);
  bench::measure_private_dictionary(card, words);
  bench::measure_matches(card, words);
  bench::measure_changes_of_style(card, words);
  bench::measure_speed(card, words);
  return card.exit_status();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 2;
}
