#include "bot/session/memory_file.hpp"

#include <filesystem>

#include "common/cli/strategies.hpp"
#include "common/text/output_file.hpp"

namespace ghost::bot {

MemoryFile::MemoryFile(std::string path, Strategy& strategy, const cli::Log& log)
    : path_{std::move(path)}, strategy_{&strategy}, log_{&log} {
  cli::require_memory(strategy, "--memory");
  if (std::filesystem::exists(path_)) cli::recall_memory(strategy, path_);
  try {
    save();
  } catch (const std::system_error& error) {
    throw InputError{error.what()};
  }
}

void MemoryFile::save() const {
  replace_file(path_, strategy_->memory()());
}

void MemoryFile::save_in_background(net::Host& host) const {
  const auto write = [this, snapshot = strategy_->memory()] {
    try {
      replace_file(path_, snapshot());
    } catch (const std::system_error& error) {
      log_->warning("{}", error.what());
    }
  };
  host.start(net::Worker::preparing, {write, [](net::Time /*done*/) {}});
}

}  // namespace ghost::bot
