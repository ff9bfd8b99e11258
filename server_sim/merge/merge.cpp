#include "server_sim/merge/merge.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "common/process/stop_signal.hpp"
#include "common/store/results_file.hpp"
#include "engine/text/input_error.hpp"

namespace ghost::sim {
namespace {

/// The endings of a database's name, and of the files that SQLite keeps beside it.
constexpr std::array database_suffixes{"", "-wal", "-shm"};

/// Passes the shards' records on to the merged file and its tally.
struct Copier {
  void add(const auto& record) {
    constexpr std::size_t batch_bytes = std::size_t{4} << 20;
    tally.add(record);
    batch.add(record);
    if (batch.bytes() >= batch_bytes) flush();
  }
  void flush() {
    if (process::is_stopping()) throw std::runtime_error{"the merge was stopped, and left no file"};
    merged->append(batch);
    batch.clear();
  }

  const Database* merged;
  Tally tally{merged->plan()};
  Batch batch{merged->plan().rules};
};

/// With the files that SQLite keeps beside it.
void remove_database(const std::string& path) {
  std::error_code ignored;
  for (const char* suffix : database_suffixes) std::filesystem::remove(path + suffix, ignored);
}

Tally write_shards(const ShardSet& shards, const std::string& path) {
  ResultsFile file{path, OpenMode::create};
  const WordList words =
      Database{shards.found().begin()->second.path, Sqlite::Access::read}.words();
  Copier copier{&file.open_for(shards.plan(), words)};
  for (const auto& [number, stored] : shards.found()) {
    const Database shard{stored.path, Sqlite::Access::read};
    shard.read_all(copier);
    for (const Entrant& entrant : shard.plan().entrants) {
      const std::string log = shard.log_of(entrant.name);
      if (!log.empty()) copier.batch.add(BotLog{entrant.name, log});
    }
  }
  copier.flush();
  copier.merged->stop_writing();
  return std::move(copier.tally);
}

}  // namespace

void require_new_database(const std::string& path) {
  for (const char* suffix : database_suffixes) {
    std::error_code missing;
    if (!std::filesystem::exists(std::filesystem::symlink_status(path + suffix, missing))) continue;
    throw InputError{path + suffix, "already exists, and nothing is overwritten; give a new file"};
  }
}

void make_database(const std::string& path, const std::function<void(const std::string&)>& write) {
  require_new_database(path);
  // The file gets its name only once it is whole, so not even a kill leaves half of one there.
  const std::string partial = fmt::format("{}.{}.part", path, getpid());
  try {
    write(partial);
    require_new_database(path);
    std::filesystem::rename(partial, path);
  } catch (const std::exception&) {
    remove_database(partial);
    throw;
  }
}

Tally merge_shards(const ShardSet& shards, const std::string& path) {
  std::optional<Tally> tally;
  make_database(path, [&](const std::string& partial) { tally = write_shards(shards, partial); });
  return std::move(tally).value();
}

}  // namespace ghost::sim
