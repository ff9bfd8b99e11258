// Runs an entry's build, as confined as its program.
#pragma once

#include <chrono>
#include <stop_token>

#include "common/process/sandbox.hpp"

namespace ghost::sim {

inline constexpr std::chrono::minutes max_build_time{2};

/// Throws InputError if it fails. The lines after the first are then the compiler's own.
void build_entry(process::ShellCommand build, process::Confinement confinement,
                 const std::stop_token& stop);

}  // namespace ghost::sim
