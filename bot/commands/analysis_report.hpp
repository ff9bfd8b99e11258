// What `ghost-bot analyze` found, as text and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/lines.hpp"
#include "engine/analysis/match_odds.hpp"
#include "engine/analysis/memorize.hpp"
#include "engine/analysis/odds.hpp"

namespace ghost::bot {

struct AnalysisReport {
  Rules rules;
  std::size_t word_count = 0;
  bool is_familiar_only = false;
  Sequence sequence;
  Analysis analysis;
  std::vector<Line> lines;  // by move
  bool wants_odds = false;
  bool is_against_casual = false;
  std::optional<Odds> odds;
  std::vector<int> lives;  // by player; empty if only the round was asked about
  int later_opening = 0;
  std::optional<MatchOdds> match_odds;
  bool wants_list = false;
  std::optional<WordsToMemorize> list;

  /// The parts that a search left unknown, as a message names them.
  std::vector<std::string_view> unknown_parts() const;

  std::string text() const;
  std::string json() const;
};

}  // namespace ghost::bot
