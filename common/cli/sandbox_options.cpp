#include "common/cli/sandbox_options.hpp"

#include <map>

namespace ghost::cli {

std::size_t parse_size(std::string_view text) {
  const std::map<std::string, double> units{
      {"b", 1},      {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"k", 0x1p10},
      {"m", 0x1p20}, {"g", 0x1p30},   {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9}};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto count = parse_number<double>(text.substr(0, digits));
  const auto unit = units.find(to_lower(trim(text.substr(digits))));
  const double bytes = count && unit != units.end() ? *count * unit->second : 0;
  if (bytes >= 0x1p20 && bytes <= 0x1p50) return static_cast<std::size_t>(bytes);
  throw InputError{quote(text) +
                   " is not a size of 1MiB or more; give a unit, as in 512MiB or 2GiB"};
}

void declare_confinement(Options& options, process::Confinement& confinement) {
  options.flag(
      "sandbox", confinement.uses_sandbox,
      "run each bot that is given as a command in a sandbox, where it sees only its own files");
  options.add({"memory-limit", "SIZE",
               "stop such a bot when it uses more than this (default: 1GiB for an entry of --bots)",
               "", [&confinement](auto text) { confinement.memory_limit = parse_size(text); }});
  options.add({"disk-limit", "SIZE",
               "stop a sandboxed bot when its folders hold more (default: 512MiB for an entry)", "",
               [&confinement](auto text) { confinement.disk_limit = parse_size(text); }});
}

}  // namespace ghost::cli
