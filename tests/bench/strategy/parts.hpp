// Runs the parts of a strategy benchmark, as its arguments `[WORD_LIST [PART]]` choose.
#pragma once

#include <span>
#include <string_view>

#include <fmt/ranges.h>

#include "engine/word_files/word_file.hpp"
#include "tests/support/measuring.hpp"

namespace ghost::bench {

/// A figure's interval comes from this many batches of one run.
inline constexpr int batches = 10;

struct Part {
  std::string_view name;
  void (*measure)(const WordList& words);
};

inline int run_parts(std::span<const Part> parts, int argc, char** argv) {
  return test::run_benchmark([&] {
    if (argc > 2 && std::ranges::count(parts, argv[2], &Part::name) == 0) {
      std::vector<std::string_view> names;
      for (const Part& part : parts) names.push_back(part.name);
      throw InputError{fmt::format("the parts are: {}\n", fmt::join(names, ", "))};
    }
    const WordFile file = read_word_file(TextFile::open(argc > 1 ? argv[1] : default_word_file));
    for (const auto& [name, measure] : parts) {
      if (argc <= 2 || name == argv[2]) measure(file.words);
    }
  });
}

}  // namespace ghost::bench
