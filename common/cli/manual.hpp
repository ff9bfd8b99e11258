// A program's manual page and shell completion, made from the options that its commands declare.
#pragma once

#include <string>

#include "common/cli/program.hpp"

namespace ghost::cli {

/// In roff, for section 1.
std::string manual_page(const Program& program);
/// A script for bash to source.
std::string bash_completion(const Program& program);

}  // namespace ghost::cli
