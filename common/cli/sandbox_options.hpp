// The options that confine other people's programs.
#pragma once

#include "common/cli/options.hpp"
#include "common/process/sandbox.hpp"

namespace ghost::cli {

/// A number and a unit, as in "512MiB". Throws InputError.
std::size_t parse_size(std::string_view text);

void declare_confinement(Options& options, process::Confinement& confinement);

}  // namespace ghost::cli
