#include "common/store/sqlite.hpp"

#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "common/store/network_file_system.hpp"
#include "engine/text/text_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/read_only_folder.hpp"

namespace ghost {
namespace {

struct SqliteFixture {
  test::TempFolder folder;
  std::string path = folder.write("rows.db", "");

  Sqlite writer_of_three_rows(const std::string& journal_mode) const {
    Sqlite writer{path, Sqlite::Access::write};
    writer.execute("PRAGMA synchronous = OFF; PRAGMA journal_mode = " + journal_mode +
                   "; CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3)");
    return writer;
  }
  static std::string rows_in(const Sqlite& file) { return file.value_of("SELECT count(*) FROM t"); }
  static Sqlite reader_without_rights(const std::filesystem::path& file) {
    const test::ReadOnlyFolder guard{file.parent_path()};
    return {file, Sqlite::Access::read};
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sqlite_readers, SqliteFixture)

BOOST_AUTO_TEST_CASE(a_log_without_its_index_is_read_in_a_read_only_folder) {
  const Sqlite writer = writer_of_three_rows("WAL");
  const test::TempFolder backup;
  const std::string copy = backup.write("rows.db", read_file(path));
  const std::string log = read_file(path + "-wal");
  backup.write("rows.db-wal", log);
  BOOST_TEST(rows_in(reader_without_rights(copy)) == "3");
  BOOST_TEST((read_file(copy) == read_file(path) && read_file(copy + "-wal") == log));
  BOOST_TEST(!std::filesystem::exists(copy + "-shm"));
}

BOOST_AUTO_TEST_CASE(a_reader_that_cannot_lock_is_not_touched_by_a_later_writer) {
  writer_of_three_rows("WAL");
  const Sqlite reader = reader_without_rights(path);
  Sqlite{path, Sqlite::Access::write}.execute("DELETE FROM t");
  BOOST_TEST(rows_in(reader) == "3");
}

BOOST_AUTO_TEST_CASE(a_reader_in_a_read_only_folder_locks_where_it_can) {
  const Sqlite writer = writer_of_three_rows("MEMORY");
  const Sqlite reader = reader_without_rights(path);
  reader.execute("BEGIN");
  BOOST_TEST(rows_in(reader) == "3");
  BOOST_CHECK_EXCEPTION(
      writer.execute("PRAGMA busy_timeout = 0; DELETE FROM t"), std::runtime_error,
      [](const auto& error) { return std::string_view{error.what()}.ends_with("try again"); });
}

BOOST_AUTO_TEST_CASE(a_copy_holds_the_snapshot_that_the_reader_had) {
  const Sqlite writer = writer_of_three_rows("WAL");
  Sqlite reader{path, Sqlite::Access::read};
  reader.execute("BEGIN");
  BOOST_TEST(rows_in(reader) == "3");
  writer.execute("DELETE FROM t");
  reader.switch_to_copy();
  BOOST_TEST(rows_in(reader) == "3");
  BOOST_TEST(writer.value_of("PRAGMA journal_mode = MEMORY") == "memory");
}

BOOST_AUTO_TEST_CASE(a_network_file_system_in_user_space_is_known_by_its_mount) {
  constexpr std::string_view mounts =
      "40 22 0:5 / /mnt/usb rw - fuse.exfat /dev/sdb1 rw\n"
      "41 22 0:52 / /mnt/club rw shared:1 - fuse.sshfs club:/ rw\n";
  BOOST_TEST(network_mount_in(mounts, "0:52").value_or("") == "sshfs");
  BOOST_TEST(!network_mount_in(mounts, "0:5"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
