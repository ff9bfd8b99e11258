#include "common/store/sqlite.hpp"

#include <filesystem>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "engine/text/input_error.hpp"

namespace ghost {
namespace {

/// A URI, so that no name means anything special to SQLite.
std::string uri_of(const std::string& path, Sqlite::Access access) {
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  std::string uri = "file:";
  for (const unsigned char byte : file.string()) uri += fmt::format("%{:02x}", byte);
  // A reader has to create the write-ahead log if it is missing, unless the file cannot change.
  const bool is_frozen = ::access(file.parent_path().c_str(), W_OK) != 0 &&
                         !std::filesystem::exists(file.string() + "-wal");
  return access == Sqlite::Access::read && is_frozen ? uri + "?immutable=1" : uri;
}

}  // namespace

Sqlite::Sqlite(std::string path, Access access)
    : path_{std::move(path)}, connection_{nullptr, sqlite3_close} {
  if (std::error_code missing;
      std::filesystem::is_other(path_, missing) || std::filesystem::is_directory(path_, missing)) {
    throw InputError{path_, "is not a regular file"};
  }
  const int mode = access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(uri_of(path_, access).c_str(), &connection,
                                     mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(status);
  execute("PRAGMA busy_timeout = 30000");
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
