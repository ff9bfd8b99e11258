#include "common/cli/progress.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/text/strings.hpp"

namespace ghost::cli {

std::string progress_bar(std::uint64_t done, std::uint64_t total, std::string_view things,
                         std::chrono::duration<double> elapsed) {
  constexpr std::uint64_t width = 24;
  const double seconds_each = elapsed.count() / static_cast<double>(done);
  return fmt::format("[{:<{}}] {}/{} {}, {:.0f} s to go", std::string(width * done / total, '#'),
                     width, with_commas(done), with_commas(total), things,
                     seconds_each * static_cast<double>(total - done));
}

Progress::Progress(bool wanted) : enabled_{wanted && isatty(STDERR_FILENO) != 0} {}

bool Progress::due() const {
  return enabled_ && Clock::now() - drawn_ >= std::chrono::milliseconds{200};
}

void Progress::show(std::string_view line) {
  if (!enabled_) return;
  std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
  visible_ = true;
  drawn_ = Clock::now();
}

void Progress::show(std::uint64_t done, std::uint64_t total, std::string_view things) {
  if (!due() || done == 0 || done > total) return;
  show(progress_bar(done, total, things, Clock::now() - start_));
}

void Progress::clear() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace ghost::cli
