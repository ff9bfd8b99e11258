#include "bot/commands/commands.hpp"

int main(int argc, char** argv) {
  ghost::cli::Program program{"ghost-bot",
                              "Plays the word game GHOST, and solves its positions and ciphers."};
  program.commands.push_back(ghost::bot::play_command());
  program.commands.push_back(ghost::bot::turn_command());
  program.commands.push_back(ghost::bot::decipher_command());
  program.commands.push_back(ghost::bot::analyze_command());
  program.commands.push_back(ghost::bot::crack_command());
  return ghost::cli::run(program, argc, argv);
}
