#include "server_sim/stats/laplacian.hpp"

#include <algorithm>
#include <numeric>

namespace ghost::sim {

// Conjugate gradients, scaled by each node's total weight. A step costs one pass over the edges.
std::vector<double> solve_laplacian(const std::vector<Edge>& edges, std::vector<double> load,
                                    double tolerance) {
  const std::size_t nodes = load.size();
  std::vector<double> degree(nodes, 1e-12);
  for (const auto& [from, to, weight] : edges) {
    degree[from] += weight;
    degree[to] += weight;
  }
  const auto error_left = [&] {
    return std::inner_product(load.begin(), load.end(), degree.begin(), 0.0, std::plus{},
                              [](double left, double total) { return left * left / total; });
  };

  std::vector<double> x(nodes);
  std::vector<double> direction(nodes);
  std::vector<double> effect(nodes);
  double error = error_left();
  double last_error = error;
  const double enough = std::max(error * tolerance * tolerance, 1e-18);
  for (std::size_t steps = 0; steps < 10 + 2 * nodes && error > enough; ++steps) {
    for (std::size_t node = 0; node < nodes; ++node) {
      direction[node] = load[node] / degree[node] + error / last_error * direction[node];
    }
    std::ranges::fill(effect, 0);
    for (const auto& [from, to, weight] : edges) {
      const double flow = weight * (direction[from] - direction[to]);
      effect[from] += flow;
      effect[to] -= flow;
    }
    const double step =
        error / std::inner_product(effect.begin(), effect.end(), direction.begin(), 0.0);
    for (std::size_t node = 0; node < nodes; ++node) {
      x[node] += step * direction[node];
      load[node] -= step * effect[node];
    }
    last_error = error;
    error = error_left();
  }
  return x;
}

}  // namespace ghost::sim
