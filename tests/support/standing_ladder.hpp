// A ladder's file, and the commands that run it and read it.
#pragma once

#include "tests/support/entries.hpp"
#include "tests/support/http_client.hpp"

namespace ghost::test {

struct StandingLadder : Entries {
  Words ladder(std::string_view line, Words more = {}) const {
    more.insert(more.end(), {"--words", words, "--db", database});
    return command(
        "ghost-sim ladder --json --opening 1 --lives 1 --move-time 1m " + std::string{line}, more);
  }
  ProgramResult report(std::string_view line) const {
    return run(command("ghost-sim report " + std::string{line}, {database}));
  }
  static bool shows(std::uint16_t port, std::string_view path, std::string_view text) {
    return http_get(port, path).find(text) != std::string::npos;
  }

  std::string database = folder.path("ladder.db");
};

}  // namespace ghost::test
