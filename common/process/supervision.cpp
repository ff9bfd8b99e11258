#include "common/process/supervision.hpp"

#include <utility>

#include "engine/text/strings.hpp"

namespace ghost::process {

std::vector<std::string> Supervision::arguments() const {
  std::vector<std::string> all{std::to_string(memory_limit), std::to_string(disk_limit),
                               is_sandboxed ? "1" : "0", std::to_string(relayed_port),
                               std::to_string(folders.size())};
  all.insert(all.end(), folders.begin(), folders.end());
  return all;
}

Supervision Supervision::take_from(std::span<char*>& arguments) {
  const auto text = [&] {
    if (arguments.empty()) return "";
    return static_cast<const char*>(std::exchange(arguments, arguments.subspan(1)).front());
  };
  const auto number = [&] { return parse_number<std::size_t>(text()).value_or(0); };
  Supervision taken{.memory_limit = number(),
                    .disk_limit = number(),
                    .is_sandboxed = number() == 1,
                    .relayed_port = static_cast<std::uint16_t>(number())};
  for (std::size_t left = number(); left > 0 && !arguments.empty(); --left) {
    taken.folders.emplace_back(text());
  }
  return taken;
}

}  // namespace ghost::process
