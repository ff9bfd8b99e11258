// The options that add words to a list, and take words out of it.
#pragma once

#include <string>
#include <vector>

#include "common/cli/options.hpp"
#include "engine/rules/rules.hpp"

namespace ghost::cli {

/// Keeps the words as they were typed, since the alphabet may be given after them.
class HouseWordOptions {
 public:
  void declare(Options& options);
  /// Sorted and distinct, so that a resumed run may list them in another order. Throws InputError.
  HouseWords read(const Alphabet& alphabet) const;

 private:
  std::vector<std::string> allowed_;
  std::vector<std::string> banned_;
};

}  // namespace ghost::cli
