// Command lines written as text, and their JSON read back.
#pragma once

#include <functional>
#include <thread>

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

/// For what gives no sign when it happens. Throws if `server` ends first, or after five minutes.
inline void await(Process& server, const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 5min;
  for (bool may_change = true; !condition(); std::this_thread::sleep_for(5ms)) {
    if (!may_change) throw std::runtime_error{"the server ended: " + server.finish().err};
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error{"waited in vain"};
    may_change = server.is_running();
  }
}

inline void await_stored_matches(Process& server, const std::string& database, std::int64_t count) {
  await(server, [&] { return stored_matches(database) >= count; });
}

/// Of the page that `server` offers.
inline std::uint16_t await_page_port(Process& server) {
  return static_cast<std::uint16_t>(std::stoi(server.await_log("http://127.0.0.1:")));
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
