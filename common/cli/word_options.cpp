#include "common/cli/word_options.hpp"

#include <filesystem>

namespace ghost::cli {

void WordOptions::declare(Options& options, std::string help) {
  options.text("words", "FILE", path, std::move(help));
  options.flag("keep-names", keep_names, "keep the capitalised entries of a lower-case list");
}

WordFile WordOptions::read(const Log& log) const {
  if (path == default_word_file && !std::filesystem::exists(path)) {
    throw InputError{path, "is missing; install the package wamerican, or give --words FILE"};
  }
  WordFile file = read_word_file(TextFile::open(path), keep_names ? Names::keep : Names::skip);
  log.info("{}", file.summary);
  return file;
}

}  // namespace ghost::cli
