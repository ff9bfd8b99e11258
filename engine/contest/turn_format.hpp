// The scenarios of the GHOST problem (ICPC Mid-Atlantic 2004, problem C), and their answers.
#pragma once

#include <optional>
#include <string>

#include "engine/contest/contest_letter.hpp"
#include "engine/text/text_file.hpp"

namespace ghost {

struct Scenario {
  int players = 2;
  WordList words;
  std::string sequence;
};

/// Returns none at a number of players below 2, or the end of the file. Throws InputError.
std::optional<Scenario> read_scenario(TextFile& file);

/// Whether words under four letters count in deciding to challenge. The judges' data ignores them.
enum class ShortWords { ignore, count };

/// A letter, "Challenge" or "Bluff".
std::string answer_scenario(const Scenario& scenario, ShortWords short_words,
                            Preference preference);

}  // namespace ghost
