#include <exception>
#include <iostream>

#include <ghost/ghost.hpp>

int main() try {
  using namespace ghost::api;
  const Game game{read_words()};
  std::cout << "Safe first letters: " << Solver{game}.safe_letters("") << '\n';

  const Bot careful{game, "minimax"};
  const Bot careless{game, "random"};
  const Match match{game, {&careful, &careless}};
  std::cout << "minimax takes place " << match.place(0) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
