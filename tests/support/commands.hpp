// Command lines written as text, and their JSON read back.
#pragma once

#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>

#include "engine/text/strings.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {

/// `line` is split at its spaces, and `more` is added as it is.
inline Words command(std::string_view line, const Words& more = {}) {
  Words words;
  for (const std::string_view word : split(line, " ")) words.emplace_back(word);
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline boost::json::value json_of(const Outcome& outcome, int status = 0) {
  if (outcome.status != status) {
    throw std::runtime_error{"exit status " + std::to_string(outcome.status) + ": " + outcome.err};
  }
  return boost::json::parse(outcome.out);
}

inline double number_at(const boost::json::value& json, std::string_view pointer) {
  return json.at_pointer(pointer).to_number<double>();
}

/// A short word list, so that bots start quickly. Its path is for --words.
inline std::string write_short_list(const TempFolder& folder) {
  return folder.write(
      "words.txt",
      "able\nabler\nabout\nabove\nacid\nacorn\nbaker\nbakery\nbeach\nbead\nbeast\nbread\n"
      "cabin\ncable\ncandle\ncane\ndance\ndancer\ndream\neagle\nearly\nghost\nghoul\ngnat\n");
}

inline std::string example_bot() {
  return program_file("../example/bot.py");
}

}  // namespace ghost::test
