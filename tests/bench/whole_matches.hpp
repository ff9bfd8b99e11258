// Measures the share of five-life matches that the champion wins, and that others win against it.
#pragma once

#include "tests/bench/against_sort.hpp"
#include "tests/bench/strategy/figures.hpp"
#include "tests/bench/strategy/parts.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/match_answers.hpp"
#include "tests/engine/rivals/deceiver.hpp"
#include "tests/engine/rivals/match_valuer.hpp"
#include "tests/engine/rivals/reply_learner.hpp"

namespace ghost::bench {

/// One of our strategies, or one of the rivals.
inline std::unique_ptr<Strategy> make_entrant(std::string_view name) {
  using namespace test;
  if (name == "valuer") return std::make_unique<MatchValuer>();
  if (name == "reply-learner") return std::make_unique<ReplyLearner>();
  if (name == "leader-hitter") return std::make_unique<LeaderHitter>();
  if (name == "feigner") return std::make_unique<Feigner>(make_entrant("valuer"), 0.05);
  if (name == "slow-switcher") {
    return std::make_unique<Deceiver>(make_entrant("minimax"), 200, make_entrant("valuer"), 200);
  }
  if (name == "quick-switcher") {
    return std::make_unique<Deceiver>(make_entrant("random"), 5, make_entrant("valuer"), 50);
  }
  return make_strategy(name);
}

inline std::string describe(const Rules& rules) {
  return fmt::format("{} seats{}{}", rules.players, rules.opening > 0 ? ", opening" : "",
                     rules.no_repeats ? ", no repeats" : "");
}

/// The last of `entrants` takes all the seats that are left.
inline test::Arena table_of(const std::vector<std::string_view>& entrants, const Rules& rules,
                            const WordList& words, std::uint64_t seed = 1) {
  test::Arena arena{rules, words, seed};
  for (int seat = 0; seat < rules.players; ++seat) {
    arena.add(make_entrant(entrants[std::min<std::size_t>(seat, entrants.size() - 1)]));
  }
  return arena;
}

/// The first entrant's, from one run. 240 matches are a whole number of rotations at most tables.
inline Figure percent_won(test::Arena arena, int matches = 2400) {
  return Figure::of(batches, [&] { return arena.play(matches / batches).percent_won(); });
}

inline void measure_best_responses(const WordList& words) {
  heading("Matches won (%) in ten runs of 3,000 from a blank memory, against copies of a baseline");
  for (int players = 2; players <= 4; ++players) {
    for (const int opening : {0, 2}) {
      const Rules rules{.players = players, .opening = opening};
      for (const Baseline others : baselines) {
        std::uint64_t seed = 0;
        const Figure won = Figure::of(batches, [&] {
          return table_of({"champion", to_string(others)}, rules, words, ++seed)
              .play(3000)
              .percent_won();
        });
        const double best = test::best_response_to(others, Game{rules, words});
        check(fmt::format("{}, {}", describe(rules), to_string(others)), won,
              fmt::format("at least {:.2f} - 1.5", best), won.mean >= best - 1.5);
      }
    }
  }
}

inline void measure_outsider(std::string_view outsider, const Rules& rules, const WordList& words,
                             double most_gain) {
  const Figure won = percent_won(table_of({outsider, "champion"}, rules, words), 3000);
  const double share = 100.0 / rules.players;
  check(fmt::format("{}, {}", describe(rules), outsider), won,
        fmt::format("at most {:.1f} + {}", share, most_gain), won.mean <= share + most_gain);
}

inline void measure_outsiders(const WordList& words) {
  heading(
      "Matches won (%) of 3,000 by one outsider among champions that start with a blank memory");
  for (const bool no_repeats : {false, true}) {
    for (const int players : {3, 4}) {
      for (const int opening : {0, 2}) {
        for (const char* outsider : {"valuer", "reply-learner", "leader-hitter", "slow-switcher",
                                     "quick-switcher", "feigner", "minimax"}) {
          measure_outsider(outsider,
                           {.players = players, .opening = opening, .no_repeats = no_repeats},
                           words, 3);
        }
      }
    }
  }
  for (const int players : {5, 6}) measure_outsider("valuer", {.players = players}, words, 3);
}

inline void measure_superghost(const WordList& words) {
  heading("Superghost matches won (%) of 3,000 by one outsider among champions");
  for (const int players : {3, 4}) {
    for (const char* outsider :
         {"valuer", "leader-hitter", "slow-switcher", "feigner", "equilibrium"}) {
      measure_outsider(outsider, {.players = players, .variant = variants[1]}, words, 5);
    }
  }
}

inline void measure_other_tables(const WordList& words) {
  heading("Matches won (%) of 2,400 at larger tables, and against casual players");
  for (const int players : {5, 6, 8}) {
    for (const char* others : {"random", "minimax", "casual-expert"}) {
      note(fmt::format("{} seats, {}", players, others),
           percent_won(table_of({"champion", others}, {.players = players}, words)));
    }
  }
  for (const int players : {2, 3, 4}) {
    const Rules rules{.players = players, .opening = 2};
    for (const char* others : {"casual", "casual-expert"}) {
      note(fmt::format("{}, {}", describe(rules), others),
           percent_won(table_of({"champion", others}, rules, words)));
    }
  }
}

inline void measure_mixed_tables(const WordList& words) {
  heading("Matches won (%) of 2,400 among several rivals; the next player is named first");
  using Names = std::vector<std::string_view>;
  for (const Names& others : {Names{"equilibrium", "equilibrium"},
                              Names{"leader-hitter", "leader-hitter"}, Names{"valuer", "valuer"},
                              Names{"reply-learner", "reply-learner"}, Names{"minimax", "valuer"},
                              Names{"valuer", "minimax"}, Names{"valuer", "minimax", "random"}}) {
    Names entrants{"champion"};
    entrants.insert(entrants.end(), others.begin(), others.end());
    for (const int opening : {0, 2}) {
      const Rules rules{.players = static_cast<int>(entrants.size()), .opening = opening};
      note(fmt::format("{}{}", fmt::join(others, ", "), opening > 0 ? "; opening" : ""),
           percent_won(table_of(entrants, rules, words)));
    }
  }
}

inline void measure_match_solver(const WordList& words) {
  heading("The whole `analyze --lives 5` process");
  const test::TempFolder folder;
  const std::string list = folder.write("words.txt", words.text());
  for (const auto& [players, times_sort] : {std::pair{3, 4}, {4, 20}}) {
    for (const char* more : {"", " --opening 2", " --against minimax", " --against random"}) {
      const test::Cost cost =
          test::against_sort(list, fmt::format("--lives 5 --players {}{}", players, more), 11);
      test::show_at_most("  against sort", cost.seconds, times_sort, "times");
      test::show_at_most("  memory", cost.kib / 1024, 200, "MiB");
    }
  }
  for (const char* more : {"5 --players 6", "5 --players 8", "100 --players 3",
                           "5 --players 4 --variant superghost"}) {
    const test::Cost cost = test::cost_of(test::analyzing(list, fmt::format("--lives {}", more)));
    test::show(fmt::format("analyze --lives {}", more), cost.seconds, "s");
    test::show_at_most("  memory", cost.kib / 1024, 200, "MiB");
  }
}

}  // namespace ghost::bench
