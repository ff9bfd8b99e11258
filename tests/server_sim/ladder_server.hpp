// A ladder on its own file, and the check that its running totals are those of its matches.
#pragma once

#include "common/store/results_file.hpp"
#include "server_sim/ladder/ladder.hpp"
#include "tests/support/by_hand.hpp"

namespace ghost::test {

/// A ladder's state machines, put together as `ladder` does it. Destroying it is like a kill.
struct LadderServer {
  LadderServer(const TournamentPlan& plan, const std::string& path, sim::LadderSettings settings,
               net::Host& host)
      : words{few_words(plan.rules.alphabet)},
        game{plan.rules, words, plan.house_words},
        file{path, OpenMode::resume},
        database{&file.open_for(plan, words)},
        results{*database},
        ladder{std::move(settings), game, words, results, host, log} {}

  cli::Log log;
  WordList words;
  Game game;
  ResultsFile file;
  const Database* database;
  sim::LadderResults results;
  sim::Ladder ladder;
  sim::Lobby& lobby = ladder.lobby();
};

/// Whether adding up every stored match again gives what the ladder has.
inline bool agrees_with_recount(const sim::Tally& tally, const Database& database) {
  sim::Tally recount{tally.plan()};
  database.for_each_match([&](const MatchRecord& match) { recount.add(match); });
  const auto elo_of_all = [](const sim::Tally& counted) {
    std::vector<double> figures;
    for (const sim::Rating& rating : sim::rank_bots(counted).ratings) {
      figures.insert(figures.end(), {rating.elo, rating.low, rating.high});
    }
    return figures;
  };
  return tally.matches() == recount.matches() && tally.digest() == recount.digest() &&
         elo_of_all(tally) == elo_of_all(recount);
}

}  // namespace ghost::test
