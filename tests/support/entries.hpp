// A folder of entries for a contest, and the bots to put in it.
#pragma once

#include <fmt/format.h>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {

struct Entries {
  static std::string example(const std::string& language) {
    return read_file(source_file("proto/example/line_bot." + language));
  }
  /// The Python example, which runs `statement` before each answer.
  static std::string python_that(const std::string& statement) {
    std::string source = example("py");
    source.insert(source.find("    nearest ="), "    " + statement + '\n');
    return "import time\n" + source;
  }

  /// The file gets no run bit.
  std::string add(const std::string& name, std::string_view content) const {
    const std::filesystem::path path = folder.path("entries/" + name);
    std::filesystem::create_directories(path.parent_path());
    return folder.write("entries/" + name, content);
  }

  ProgramResult simulate(const std::string& line, Words more) const {
    more.insert(more.end(), {"--words", words, "--json", "--move-time", "1m"});
    return run(command("ghost-sim " + line, more));
  }
  ProgramResult contest(const std::string& options, Words more = {}) const {
    more.insert(more.end(), {"--bots", folder.path("entries")});
    return simulate("run " + options, more);
  }

  TempFolder folder;
  std::string words = write_short_list(folder);
};

}  // namespace ghost::test
