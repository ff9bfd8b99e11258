// A program's --help, manual page and shell completion, made from its commands' options.
#pragma once

#include <string>

#include "common/cli/program.hpp"

namespace ghost::cli {

std::string program_help(const Program& program);
std::string command_help(const Program& program, const About& about, const Options& options);

/// An option as it is typed, such as "--lives N".
std::string synopsis(const Option& option);
/// An option's help, with its default and its environment variable.
std::string explanation(const Option& option);

/// In roff, for section 1.
std::string manual_page(const Program& program);
/// A script for bash to source.
std::string bash_completion(const Program& program);

}  // namespace ghost::cli
