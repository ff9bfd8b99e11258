// Rows of text in aligned columns.
#pragma once

#include <string>
#include <vector>

#include "engine/text/strings.hpp"

namespace ghost {

class TextTable {
 public:
  /// A heading that starts with '<' makes its column flush left; the others are flush right.
  explicit TextTable(std::vector<std::string> headings);

  /// Control characters in a cell are shown as escapes.
  void add(std::vector<std::string> cells);
  std::string render() const;

 private:
  std::vector<bool> flush_left_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace ghost
