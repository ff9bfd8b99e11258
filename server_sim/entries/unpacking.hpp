// Copies what was handed in, whether it is a file, a folder or a zip file.
#pragma once

#include <filesystem>

namespace ghost::sim {

inline constexpr std::size_t max_entry_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_entry_files = 20'000;

struct Unpacked {
  std::filesystem::path folder;  // below any top folder of an archive
  bool is_changed = false;       // whether it differs from what was handed in
};

/// `target` must not exist, and a single file gets `file_name` there. Scripts get Unix line ends.
/// Throws InputError, which names no folder of the host's.
Unpacked unpack_entry(const std::filesystem::path& entry, const std::filesystem::path& target,
                      const std::filesystem::path& file_name);

bool is_zip(const std::filesystem::path& entry);
/// Notes, results, and what editors, archivers and interpreters leave in a folder.
bool is_clutter(const std::filesystem::path& path);

}  // namespace ghost::sim
