// A plan's settings as named texts, to store, show and compare them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/plan/plan.hpp"

namespace ghost {

/// Names and values are stored, so they never change.
using Settings = std::map<std::string, std::string>;

/// All of the plan but its entrants.
Settings settings_of(TournamentPlan plan);
/// A setting that a file lacks, because it is newer than the file, has its default value.
/// Throws InputError if one is out of range, or if one that every file has is missing.
TournamentPlan plan_from(const Settings& settings);

/// One list of house words, with spaces between them. Reading throws InputError.
std::string house_words_text(const std::vector<std::string>& words, const Alphabet& alphabet);
std::vector<std::string> house_words_from(std::string_view text, const Alphabet& alphabet);

/// A phrase for each difference, as in "lives was 5 and is now 3".
std::vector<std::string> differences(const TournamentPlan& stored, const TournamentPlan& given,
                                     std::string_view wording = "{} was {} and is now {}");

}  // namespace ghost
