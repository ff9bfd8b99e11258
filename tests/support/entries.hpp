// A folder of entries for a contest, and the bots to put in it.
#pragma once

#include <map>

#include <fmt/format.h>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {

inline std::map<std::string, std::string> reasons_for_absence(const boost::json::value& summary) {
  std::map<std::string, std::string> reasons;
  for (const auto& bot : summary.at("absent").as_array())
    reasons.emplace(bot.at("name").as_string(), bot.at("reason").as_string());
  return reasons;
}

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

  /// The example that speaks protobuf, as a folder.
  void add_protobuf_bot(const std::string& name) const {
    add(name + "/bot.ini", "protocol = protobuf\ncommand = /usr/bin/python3 bot.py");
    for (const std::string file : {"bot.py", "ghost_pb2.py"})
      add(fmt::format("{}/{}", name, file), read_file(program_file("../example/" + file)));
  }
  /// `files` has each name and then its content.
  void add_zip(const std::string& name, const Words& files) const {
    Words zipping{"python3", "-c",
                  "import sys, zipfile\n"
                  "with zipfile.ZipFile(sys.argv[1], 'w', zipfile.ZIP_DEFLATED) as archive:\n"
                  "    for item in zip(sys.argv[2::2], sys.argv[3::2]): archive.writestr(*item)",
                  add(name, "")};
    zipping.insert(zipping.end(), files.begin(), files.end());
    BOOST_REQUIRE(run(zipping).status == 0);
  }

  ProgramResult simulate(const std::string& line, Words more) const {
    more.insert(more.end(), {"--words", words, "--json", "--move-time", "1m"});
    return run(command("ghost-sim " + line, more));
  }
  ProgramResult contest(const std::string& options, Words more = {}) const {
    std::ranges::copy(as_options(), std::back_inserter(more));
    return simulate("run " + options, more);
  }
  Words as_options() const {
    Words options{"--bots", folder.path("entries")};
    if (!has_sandbox()) options.emplace_back("--no-sandbox");
    return options;
  }

  TempFolder folder;
  std::string words = write_short_list(folder);
};

}  // namespace ghost::test
