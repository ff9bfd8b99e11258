#include "server_sim/merge/merge.hpp"

#include <filesystem>

#include "common/store/results_file.hpp"
#include "engine/text/input_error.hpp"

namespace ghost::sim {
namespace {

/// The endings of a database's name, and of the files that SQLite keeps beside it.
constexpr std::array database_suffixes{"", "-wal", "-shm"};

void copy_results(const Database& from, const Database& to, Tally& tally) {
  constexpr std::size_t batch_bytes = std::size_t{4} << 20;
  Batch batch{to.plan().rules};
  const auto copy = [&](const auto& record) {
    tally.add(record);
    batch.add(record);
    if (batch.bytes() < batch_bytes) return;
    to.append(batch);
    batch.clear();
  };
  from.for_each_match(copy);
  from.for_each_job(copy);
  from.for_each_incident(copy);
  to.append(batch);
}

Tally fill_with_shards(ResultsFile& file, const ShardSet& shards) {
  const WordList words =
      Database{shards.found().begin()->second.path, Sqlite::Access::read}.words();
  const Database& merged = file.open_for(shards.plan(), words);
  Tally tally{shards.plan()};
  for (const auto& [number, stored] : shards.found()) {
    copy_results(Database{stored.path, Sqlite::Access::read}, merged, tally);
  }
  merged.stop_writing();
  return tally;
}

}  // namespace

void require_new_database(const std::string& path) {
  for (const char* suffix : database_suffixes) {
    std::error_code missing;
    if (!std::filesystem::exists(std::filesystem::symlink_status(path + suffix, missing))) continue;
    throw InputError{path + suffix,
                     "already exists, and merge overwrites nothing; give a new file first, and "
                     "then the shards"};
  }
}

Tally merge_shards(const ShardSet& shards, const std::string& path) {
  require_new_database(path);
  // With its lock and no tournament in it, the file is ours to remove.
  ResultsFile file{path, OpenMode::create};
  try {
    return fill_with_shards(file, shards);
  } catch (const std::exception&) {
    std::error_code ignored;
    for (const char* suffix : database_suffixes) std::filesystem::remove(path + suffix, ignored);
    throw;
  }
}

}  // namespace ghost::sim
