// Checks that the processor has the instructions that this build uses.
#pragma once

namespace ghost {

/// Throws std::runtime_error, where playing would otherwise end in SIGILL.
void require_supported_processor();

}  // namespace ghost
