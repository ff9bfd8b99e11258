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

inline boost::json::value json_of(const ProgramResult& outcome, int status = 0) {
  if (outcome.status != status) {
    throw std::runtime_error{"exit status " + std::to_string(outcome.status) + ": " + outcome.err};
  }
  return boost::json::parse(outcome.out);
}

inline double number_at(const boost::json::value& json, std::string_view pointer) {
  return json.at_pointer(pointer).to_number<double>();
}

/// Zero for a file that holds no tournament yet.
inline std::int64_t stored_matches(const std::string& database) {
  const ProgramResult report = run({"ghost-sim", "report", database, "--json"});
  return report.status == 0 ? boost::json::parse(report.out).at("matches").as_int64() : 0;
}

/// Throws if `server` ends before it has stored so many.
inline void await_stored_matches(Process& server, const std::string& database, std::int64_t count) {
  for (bool may_store_more = true; stored_matches(database) < count;) {
    if (!may_store_more) throw std::runtime_error{"the server ended: " + server.finish().err};
    may_store_more = server.is_running();
  }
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
