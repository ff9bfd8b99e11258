// Solves the linear system of a weighted graph (its Laplacian), which each step of a rating fit
// needs.
#pragma once

#include <cstddef>
#include <vector>

namespace ghost::sim {

struct Edge {
  std::size_t from = 0;
  std::size_t to = 0;
  double weight = 0;
};

/// Returns an x at which, for each node, the sum over its edges of weight × (its x − the other's x)
/// is its `load`. The loads of connected nodes must add up to zero, and only differences between
/// such nodes have a meaning. `tolerance` is relative to the loads.
std::vector<double> solve_laplacian(const std::vector<Edge>& edges, std::vector<double> load,
                                    double tolerance);

}  // namespace ghost::sim
