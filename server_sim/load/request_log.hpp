// The raw samples of a load test, as a CSV file.
#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string>

#include "server_sim/load/measurement.hpp"

namespace ghost::sim {

/// During the test they only go into a temporary file, in binary and in large blocks. So neither
/// formatting them nor a slow reader of the CSV disturbs the test, and memory does not grow.
class RequestLog {
 public:
  /// Times count from the start of the stage's measurement.
  struct Sample {
    Duration due;
    Duration sent;
    Duration ended;
    RequestKind kind;
    RequestOutcome outcome;
    bool is_baseline;
    std::uint8_t stage;
  };

  /// Both throw std::system_error.
  explicit RequestLog(std::string path);
  void write_csv();

  void add(const Sample& sample) { std::fwrite(&sample, sizeof sample, 1, samples_.get()); }

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  std::string path_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{16} << 10);
  File samples_;
};

}  // namespace ghost::sim
