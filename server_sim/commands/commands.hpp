// The subcommands of ghost-sim.
#pragma once

#include <memory>

#include "common/cli/program.hpp"

namespace ghost::sim {

std::unique_ptr<cli::Command> run_command();
std::unique_ptr<cli::Command> serve_command();
std::unique_ptr<cli::Command> ladder_command();
std::unique_ptr<cli::Command> load_command();
std::unique_ptr<cli::Command> check_command();
std::unique_ptr<cli::Command> report_command();
std::unique_ptr<cli::Command> merge_command();
std::unique_ptr<cli::Command> invite_command();
std::unique_ptr<cli::Command> entrant_command();
std::unique_ptr<cli::Command> backup_command();

}  // namespace ghost::sim
