#include "engine/words/commonness.hpp"

#include <bit>
#include <filesystem>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost {
namespace {

constexpr std::uint64_t level_bits = 0xff;

std::uint64_t fingerprint_of(std::string_view word) {
  return std::uint64_t{std::hash<std::string_view>{}(word)} << 8;
}

}  // namespace

void read_scowl(int rarest_level, const std::function<bool(std::string_view, int)>& visit,
                const std::string& folder) {
  for (const int level : {10, 20, 35, 40, 50, 55, 60, 70}) {
    if (level > rarest_level) return;
    for (const char* list : {"english-words", "english-upper", "english-contractions",
                             "american-words", "british-words", "variant_1-words"}) {
      const std::string path = fmt::format("{}/{}.{}", folder, list, level);
      if (!std::filesystem::exists(path)) continue;
      TextFile file = TextFile::open(path);
      std::string lowered;
      while (!file.rest().empty()) {
        std::string_view word = file.next_line_of_letters();
        if (word.empty()) word = lowered = to_lower(file.next_line().value_or(""));
        if (!word.empty() && !visit(word, level)) return;
      }
    }
  }
}

Commonness Commonness::from_scowl(const std::string& folder) {
  std::vector<std::uint64_t> entries;
  const auto keep = [&](std::string_view word, int level) {
    entries.push_back(fingerprint_of(word) | level);
    return true;
  };
  read_scowl(unlisted, keep, folder);
  Commonness commonness;
  if (entries.empty()) return commonness;
  commonness.slots_.resize(std::bit_ceil(entries.size() * 4 / 3 + 1));
  for (const std::uint64_t entry : entries) {
    std::uint64_t& slot = commonness.slots_[commonness.slot_of(entry & ~level_bits)];
    if (slot == 0) slot = entry;
  }
  return commonness;
}

int Commonness::level(std::string_view word) const {
  const std::uint64_t slot = empty() ? 0 : slots_[slot_of(fingerprint_of(word))];
  return slot == 0 ? unlisted : static_cast<int>(slot & level_bits);
}

std::size_t Commonness::slot_of(std::uint64_t fingerprint) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t index = (fingerprint >> 8) & mask;
  while (slots_[index] != 0 && (slots_[index] & ~level_bits) != fingerprint) {
    index = (index + 1) & mask;
  }
  return index;
}

}  // namespace ghost
