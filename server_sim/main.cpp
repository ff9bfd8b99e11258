#include "server_sim/commands/commands.hpp"

int main(int argc, char** argv) {
  ghost::cli::Program program{"ghost-sim",
                              "Hosts GHOST tournaments, compares bots and measures their latency."};
  return ghost::cli::run(program, argc, argv);
}
