#include "server_sim/commands/commands.hpp"

int main(int argc, char** argv) {
  ghost::cli::Program program{"ghost-sim",
                              "Hosts GHOST tournaments, compares bots and measures their latency."};
  program.commands.push_back(ghost::sim::run_command());
  program.commands.push_back(ghost::sim::serve_command());
  program.commands.push_back(ghost::sim::ladder_command());
  program.commands.push_back(ghost::sim::load_command());
  program.commands.push_back(ghost::sim::check_command());
  program.commands.push_back(ghost::sim::report_command());
  program.commands.push_back(ghost::sim::merge_command());
  program.commands.push_back(ghost::sim::invite_command());
  program.commands.push_back(ghost::sim::entrant_command());
  program.commands.push_back(ghost::sim::backup_command());
  return ghost::cli::run(program, argc, argv);
}
