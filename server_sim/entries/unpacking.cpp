#include "server_sim/entries/unpacking.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <zip.h>

#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::sim {
namespace {

namespace fs = std::filesystem;

class EntrySize {
 public:
  void add(std::size_t files, std::size_t bytes) {
    files_ += files;
    bytes_ += bytes;
    if (files_ <= max_entry_files && bytes_ <= max_entry_bytes) return;
    throw InputError{fmt::format("it is larger than the limit of {} MiB and {} files",
                                 max_entry_bytes >> 20, with_commas(max_entry_files))};
  }

 private:
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

void copy_item(const fs::path& from, const fs::path& to, EntrySize& size) {
  const fs::file_status status = fs::symlink_status(from);
  size.add(1, fs::is_regular_file(status) ? fs::file_size(from) : 0);
  if (fs::is_symlink(status)) return fs::copy_symlink(from, to);
  if (fs::is_regular_file(status)) {
    fs::copy_file(from, to);
    return fs::permissions(to, (status.permissions() & fs::perms::all) | fs::perms::owner_write);
  }
  if (!fs::is_directory(status)) return;
  fs::create_directory(to);
  for (const fs::path& item : fs::directory_iterator{from})
    copy_item(item, to / item.filename(), size);
}

fs::path path_in_archive(zip_t* archive, zip_uint64_t item) {
  const char* const stored = zip_get_name(archive, item, 0);
  std::string name = stored != nullptr ? stored : "";
  std::ranges::replace(name, '\\', '/');  // as some programs on Windows write it
  fs::path path{name};
  if (path.is_absolute() || std::ranges::count(path, fs::path{".."}) > 0) {
    throw InputError{fmt::format("its archive has {}, which is outside its folder", quote(name))};
  }
  return path;
}

/// It counts what really comes out, as an archive may lie about its sizes.
void extract(zip_t* archive, zip_uint64_t item, const fs::path& to, EntrySize& size) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{zip_fopen_index(archive, item, 0),
                                                               zip_fclose};
  if (!file) throw InputError{"its archive cannot be unpacked", zip_strerror(archive)};
  std::ofstream out{to, std::ios::binary};
  std::array<char, 1 << 16> buffer;
  for (zip_int64_t read = 0; (read = zip_fread(file.get(), buffer.data(), buffer.size())) != 0;) {
    if (read < 0) throw InputError{"its archive is damaged", zip_file_strerror(file.get())};
    size.add(0, read);
    out.write(buffer.data(), read);
  }
  if (!out.flush()) throw InputError{"its archive cannot be unpacked into TMPDIR"};
  // Archives lose the run bit.
  fs::permissions(to, fs::perms::owner_all);
}

void unzip(const fs::path& file, const fs::path& target, EntrySize& size) {
  const std::unique_ptr<zip_t, void (*)(zip_t*)> archive{
      zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard};
  if (!archive) throw InputError{"it is not a whole zip file"};
  fs::create_directories(target);
  const zip_uint64_t items = zip_get_num_entries(archive.get(), 0);
  size.add(items, 0);
  for (zip_uint64_t item = 0; item < items; ++item) {
    const fs::path to = target / path_in_archive(archive.get(), item);
    fs::create_directories(to.parent_path());
    if (to.has_filename()) extract(archive.get(), item, to, size);
  }
}

std::optional<fs::path> only_item_in(const fs::path& folder) {
  std::vector<fs::path> items;
  std::ranges::remove_copy_if(fs::directory_iterator{folder}, std::back_inserter(items),
                              [](const fs::path& item) { return is_clutter(item); });
  return items.size() == 1 ? std::optional{items[0]} : std::nullopt;
}

fs::path below_top_folders(fs::path folder) {
  while (true) {
    const std::optional<fs::path> item = only_item_in(folder);
    if (!item || !fs::is_directory(fs::symlink_status(*item))) return folder;
    folder = *item;
  }
}

/// The shell and `make` take a carriage return or a byte-order mark for a part of a command.
bool mend_script(const fs::path& file) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string start(byte_order_mark.size() + 2, ' ');
  std::ifstream{file}.read(start.data(), std::ssize(start));
  const std::string name = to_lower(file.filename().string());
  if (!name.ends_with(".sh") && name != "run" && name != "makefile" &&
      start.find("#!") == std::string::npos)
    return false;
  const std::string text = read_file(file);
  if (text.find('\0') != std::string::npos) return false;
  std::string mended = text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::erase(mended, '\r');
  if (mended != text) std::ofstream{file, std::ios::binary} << mended;
  return mended != text;
}

}  // namespace

Unpacked unpack_entry(const fs::path& entry, const fs::path& target,
                      const fs::path& file_name) try {
  EntrySize size;
  Unpacked unpacked{target, is_zip(entry) || file_name != entry.filename()};
  if (fs::is_directory(entry)) {
    copy_item(fs::canonical(entry), target, size);
  } else if (fs::create_directory(target) && is_zip(entry)) {
    unzip(entry, target, size);
  } else {
    copy_item(fs::canonical(entry), target / file_name, size);
  }
  unpacked.folder = below_top_folders(target);
  // Course systems put each student's upload in a folder.
  if (const auto inner = only_item_in(unpacked.folder);
      inner && !fs::is_symlink(*inner) && is_zip(*inner)) {
    const fs::path folder = fs::path{*inner}.concat(".d");
    unzip(*inner, folder, size);
    unpacked.folder = below_top_folders(folder);
  }
  unpacked.is_changed |= unpacked.folder != target;
  for (const auto& item : fs::recursive_directory_iterator{unpacked.folder}) {
    if (fs::is_regular_file(item.symlink_status())) unpacked.is_changed |= mend_script(item);
  }
  return unpacked;
} catch (const fs::filesystem_error& error) {
  throw InputError{quote(error.path1().filename().string()), error.code().message()};
}

bool is_zip(const fs::path& entry) {
  return to_lower(entry.extension().string()) == ".zip" && fs::is_regular_file(entry);
}

bool is_clutter(const fs::path& path) {
  const std::set<std::string> names{"__pycache__", "__macosx",    "node_modules",
                                    "thumbs.db",   "desktop.ini", "readme"};
  const std::set<std::string> extensions{".md",  ".txt",  ".log", ".html",   ".csv",
                                         ".pdf", ".json", ".db",  ".db-wal", ".db-shm"};
  const std::string name = to_lower(path.filename().string());
  return name.starts_with('.') || name.ends_with('~') || names.contains(name) ||
         extensions.contains(fs::path{name}.extension());
}

}  // namespace ghost::sim
