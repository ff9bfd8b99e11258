// Cuts a stream of bytes into lines of bounded length.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace ghost::bot {

class LineSplitter {
 public:
  /// The rest of a longer line is dropped.
  static constexpr std::size_t max_line_bytes = 1000;

  /// Calls `on_line` with each line that `bytes` complete, without its end.
  void feed(std::string_view bytes, const auto& on_line) {
    for (const char byte : bytes) {
      if (byte == '\n') {
        on_line(std::string_view{partial_});
        partial_.clear();
      } else if (partial_.size() < max_line_bytes) {
        partial_ += byte;
      }
    }
  }
  const std::string& partial() const { return partial_; }
  /// The line that has not ended yet, which is then forgotten.
  std::string take_partial() { return std::exchange(partial_, {}); }

 private:
  std::string partial_;
};

}  // namespace ghost::bot
