// A minimal SQLite wrapper, which reports errors as exceptions that name the file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace ghost {

class Statement;

/// A file that is no database, is damaged or cannot be opened gives an InputError.
class Sqlite {
 public:
  enum class Access { read, write };
  static constexpr const char* usual_patience = "PRAGMA busy_timeout = 30000";

  /// For reading, neither the file nor its folder needs to be writable. A file on a network file
  /// system cannot be written.
  Sqlite(std::string path, Access access);

  /// Copies what this connection sees to a nameless temporary file, and closes the original.
  /// No Statement may exist.
  void switch_to_copy();
  /// Copies what this connection sees into an empty or new file, which needs no other beside it.
  void back_up(const std::string& path) const;

  const std::string& path() const { return path_; }

  void execute(const std::string& sql) const;
  Statement prepare(std::string_view sql) const;
  /// The first value of a query's first row.
  std::string value_of(std::string_view sql) const;

 private:
  friend class Statement;

  using Handle = std::unique_ptr<sqlite3, int (*)(sqlite3*)>;

  void open(const std::string& uri, int mode);
  Handle copy_into(const std::string& uri, std::string_view failure) const;
  bool lacks_log_files() const;
  void copy_without_locks();
  void check(int status) const;

  std::string path_;
  Handle connection_;
};

struct Blob {
  std::string_view bytes;
};

/// Its Sqlite object must outlive it, and must not be moved.
class Statement {
 public:
  /// Starts again with these parameters, which must live as long as rows are read.
  template <class... Values>
  Statement& with(const Values&... values) {
    restart();
    int position = 0;
    (bind(++position, values), ...);
    return *this;
  }

  /// Runs up to the next row. Returns false at the end.
  bool step();

  std::int64_t integer(int column) const;
  /// Valid until the next step.
  std::string_view bytes(int column) const;

 private:
  friend class Sqlite;

  Statement(const Sqlite& database, std::string_view sql);

  void restart();
  void bind(int position, std::uint64_t number);
  void bind(int position, std::string_view text);
  void bind(int position, Blob blob);

  const Sqlite* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

}  // namespace ghost
