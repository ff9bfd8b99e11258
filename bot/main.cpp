#include "bot/commands/commands.hpp"

int main(int argc, char** argv) {
  ghost::cli::Program program{"ghost-bot",
                              "Plays the word game GHOST, and solves its positions and ciphers."};
  return ghost::cli::run(program, argc, argv);
}
