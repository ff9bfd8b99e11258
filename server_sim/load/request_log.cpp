#include "server_sim/load/request_log.hpp"

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

namespace ghost::sim {
namespace {

void require_written(bool succeeded, const std::string& path) {
  if (!succeeded) throw std::system_error{errno, std::generic_category(), "cannot write " + path};
}

/// Beside the CSV if possible, as TMPDIR is often in memory.
std::FILE* open_nameless_file(const std::string& beside) {
  std::string name = beside + ".XXXXXX";
  const int descriptor = beside.starts_with("/dev/") ? -1 : mkstemp(name.data());
  if (descriptor < 0) return std::tmpfile();
  unlink(name.c_str());
  return fdopen(descriptor, "w+b");
}

}  // namespace

RequestLog::RequestLog(std::string path)
    : path_{std::move(path)}, samples_{open_nameless_file(path_), std::fclose} {
  require_written(
      samples_ && std::setvbuf(samples_.get(), buffer_.data(), _IOFBF, buffer_.size()) == 0, path_);
}

void RequestLog::write_csv() {
  constexpr std::array outcomes{"answered", "illegal", "declined", "timed_out"};
  const auto microseconds = [](Duration time) {
    return fmt::format("{:.3f}", Seconds{time}.count() * 1e6);
  };
  require_written(std::ferror(samples_.get()) == 0 && std::fseek(samples_.get(), 0, SEEK_SET) == 0,
                  path_);
  const File csv{std::fopen(path_.c_str(), "we"), std::fclose};
  require_written(csv != nullptr, path_);
  fmt::print(csv.get(), "due_us,sent_us,answered_us,kind,outcome,bot,stage\n");
  for (Sample sample{}; std::fread(&sample, sizeof sample, 1, samples_.get()) == 1;) {
    fmt::print(csv.get(), "{},{},{},{},{},{},{}\n", microseconds(sample.due),
               microseconds(sample.sent),
               sample.outcome == RequestOutcome::timed_out ? "" : microseconds(sample.ended),
               request_kind_names[static_cast<int>(sample.kind)],
               outcomes[static_cast<int>(sample.outcome)], sample.is_baseline ? "baseline" : "bot",
               sample.stage);
  }
  require_written(std::fflush(csv.get()) == 0, path_);
}

}  // namespace ghost::sim
