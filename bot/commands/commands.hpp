// The subcommands of ghost-bot.
#pragma once

#include <memory>

#include "common/cli/program.hpp"

namespace ghost::bot {

std::unique_ptr<cli::Command> play_command();

std::unique_ptr<cli::Command> turn_command();
std::unique_ptr<cli::Command> decipher_command();
std::unique_ptr<cli::Command> crack_command();

std::unique_ptr<cli::Command> analyze_command();

}  // namespace ghost::bot
