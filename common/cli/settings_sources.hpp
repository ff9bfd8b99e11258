// The three places that options come from: flags, the environment and a config file.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/cli/options.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::cli {

struct Setting {
  std::size_t option;  // its index
  std::string value;
  std::string origin;  // for an error message: "--lives", or "club.conf:3: lives"
};

/// Each function throws InputError for an unknown option.
std::vector<Setting> read_flags(std::span<const Option> options,
                                const std::vector<std::string>& arguments);
std::vector<Setting> read_environment(std::span<const Option> options);
std::vector<Setting> read_config(std::span<const Option> options, TextFile file);

/// The value that the flags or their config file give one option, whatever else is wrong with them.
/// It is empty if there is none.
std::string peek_setting(const std::vector<std::string>& arguments, const std::string& name);

}  // namespace ghost::cli
