#include "common/store/sqlite.hpp"

#include <filesystem>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/store/network_file_system.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {
namespace {

/// As SQLite names it: the log and its index are beside the target of a symbolic link.
std::string real_path_of(const std::string& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
}

/// A URI, so that no name means anything special to SQLite.
std::string uri_of(const std::string& path) {
  std::string uri = "file:";
  for (const unsigned char byte : real_path_of(path)) uri += fmt::format("%{:02x}", byte);
  return uri;
}

bool has_side_file(const std::string& path, const char* suffix) {
  return std::filesystem::exists(real_path_of(path) + suffix);
}

/// Differs from one call to the next if a writer was at work in between.
auto change_marks_of(const std::string& path) {
  std::vector<std::pair<std::uintmax_t, std::filesystem::file_time_type>> marks;
  for (const char* suffix : {"", "-wal", "-shm"}) {
    const std::string file = real_path_of(path) + suffix;
    std::error_code missing;
    marks.emplace_back(std::filesystem::file_size(file, missing),
                       std::filesystem::last_write_time(file, missing));
  }
  return marks;
}

}  // namespace

Sqlite::Sqlite(std::string path, Access access)
    : path_{std::move(path)}, connection_{nullptr, sqlite3_close} {
  if (std::error_code missing;
      std::filesystem::is_other(path_, missing) || std::filesystem::is_directory(path_, missing)) {
    throw InputError{path_, "is not a regular file"};
  }
  // The log's index is memory that all users of the file share, which two machines cannot.
  const std::optional<std::string> network = network_file_system_of(path_);
  if (access == Access::write) {
    if (network) {
      throw InputError{path_,
                       fmt::format("is on a network file system ({}), where it could be damaged; "
                                   "write it on a local disk, and copy it with 'ghost-sim backup'",
                                   *network)};
    }
    open(uri_of(path_), SQLITE_OPEN_READWRITE);
    return;
  }
  for (int attempt = 0; attempt < 3; ++attempt) {
    const auto before = change_marks_of(path_);
    open(uri_of(path_), SQLITE_OPEN_READONLY);
    if (!network && !lacks_log_files()) return;
    // Without locks, a writer that starts meanwhile can spoil the copy, or make it fail.
    try {
      copy_without_locks();
      if (change_marks_of(path_) == before) return;
    } catch (const std::runtime_error&) {
      if (change_marks_of(path_) == before) throw;
    }
  }
  throw std::runtime_error{path_ + ": keeps changing, and cannot be locked where it is"};
}

void Sqlite::open(const std::string& uri, int mode) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(uri.c_str(), &connection,
                                     mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(status);
  execute(usual_patience);
}

// A reader of a file in WAL mode needs the log and its index, and cannot create them in a read-only
// folder. A writer has both for as long as it is at work.
bool Sqlite::lacks_log_files() const {
  const int status =
      sqlite3_exec(connection_.get(), "PRAGMA schema_version", nullptr, nullptr, nullptr);
  if (status == SQLITE_CANTOPEN || status == SQLITE_READONLY) {
    if (!has_side_file(path_, "-wal") || !has_side_file(path_, "-shm")) return true;
  }
  check(status);
  return false;
}

// `immutable` would ignore a log. In exclusive mode, SQLite keeps the log's index in memory.
void Sqlite::copy_without_locks() {
  const char* query = has_side_file(path_, "-wal") ? "?vfs=unix-none" : "?immutable=1";
  open(uri_of(path_) + query, SQLITE_OPEN_READONLY);
  sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  execute("PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version");
  switch_to_copy();
}

Sqlite::Handle Sqlite::copy_into(const std::string& uri, std::string_view failure) const {
  sqlite3* opened = nullptr;
  sqlite3_open_v2(
      uri.c_str(), &opened,
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  Handle copy{opened, sqlite3_close};
  sqlite3_exec(opened, "PRAGMA locking_mode = EXCLUSIVE", nullptr, nullptr, nullptr);
  sqlite3_backup* backup = sqlite3_backup_init(opened, "main", connection_.get(), "main");
  const int status = backup == nullptr ? SQLITE_CANTOPEN : sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (status == SQLITE_DONE) return copy;
  throw std::runtime_error{
      fmt::format("{}: cannot be copied: {}; {}", path_, sqlite3_errstr(status), failure)};
}

void Sqlite::switch_to_copy() {
  connection_ = copy_into("", "set TMPDIR to a folder with room for it");
}

void Sqlite::back_up(const std::string& path) const {
  const Handle copy = copy_into(uri_of(path) + "?vfs=unix-none",
                                "give a file in a folder that is yours and has room for it");
  sqlite3_exec(copy.get(), "PRAGMA schema_version; PRAGMA journal_mode = DELETE", nullptr, nullptr,
               nullptr);
}

void Sqlite::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const int system_error = errno;
  const std::string cause = sqlite3_errmsg(connection_.get());
  const std::string system_cause = std::generic_category().message(system_error);
  switch (status) {
    case SQLITE_NOTADB: throw InputError{path_, "is not a tournament database"};
    case SQLITE_ERROR:
    case SQLITE_CORRUPT: throw InputError{path_, "is damaged: " + cause};
    case SQLITE_CANTOPEN:
      throw InputError{path_, "cannot be opened: " + std::generic_category().message(
                                                         sqlite3_system_errno(connection_.get()))};
    case SQLITE_READONLY:
      throw InputError{path_, "cannot be written: it or its folder is read-only"};
    case SQLITE_BUSY:
      throw std::runtime_error{path_ +
                               ": another program, such as an sqlite3 shell, keeps it locked; "
                               "close that one, and try again"};
    case SQLITE_FULL: throw std::runtime_error{path_ + ": the disk is full"};
    case SQLITE_IOERR:
      throw std::runtime_error{fmt::format("{}: {} ({})", path_, cause, system_cause)};
    default: throw std::runtime_error{path_ + ": " + cause};
  }
}

void Sqlite::execute(const std::string& sql) const {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

Statement Sqlite::prepare(std::string_view sql) const {
  return {*this, sql};
}

std::string Sqlite::value_of(std::string_view sql) const {
  Statement query = prepare(sql);
  return query.step() ? std::string{query.bytes(0)} : "";
}

Statement::Statement(const Sqlite& database, std::string_view sql)
    : database_{&database}, statement_{nullptr, sqlite3_finalize} {
  sqlite3_stmt* statement = nullptr;
  database.check(sqlite3_prepare_v2(database.connection_.get(), sql.data(),
                                    static_cast<int>(sql.size()), &statement, nullptr));
  statement_.reset(statement);
}

bool Statement::step() {
  const int status = sqlite3_step(statement_.get());
  database_->check(status);
  return status == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Statement::bytes(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

void Statement::restart() {
  sqlite3_reset(statement_.get());
}

void Statement::bind(int position, std::uint64_t number) {
  database_->check(
      sqlite3_bind_int64(statement_.get(), position, static_cast<sqlite3_int64>(number)));
}

void Statement::bind(int position, std::string_view text) {
  database_->check(sqlite3_bind_text64(statement_.get(), position, text.data(), text.size(),
                                       SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int position, Blob blob) {
  database_->check(sqlite3_bind_blob64(statement_.get(), position, blob.bytes.data(),
                                       blob.bytes.size(), SQLITE_STATIC));
}

}  // namespace ghost
