#include "common/cli/log.hpp"

#include <array>
#include <chrono>
#include <cstdio>

#include <boost/json/value.hpp>
#include <fmt/chrono.h>
#include <unistd.h>

#include "common/text/json_text.hpp"
#include "common/text/unicode.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {
namespace {

std::string utc_now() {
  using namespace std::chrono;
  const auto now = system_clock::now();
  const std::time_t seconds = system_clock::to_time_t(now);
  std::tm utc{};
  gmtime_r(&seconds, &utc);  // unlike fmt::gmtime it cannot throw, so a destructor may log
  return fmt::format("{:%FT%T}.{:03}Z", utc,
                     floor<milliseconds>(now.time_since_epoch()).count() % 1000);
}

}  // namespace

Log::Log(std::string program, Level level, LogFormat format, Sink sink)
    : program_{std::move(program)}, level_{level}, format_{format}, sink_{std::move(sink)} {}

Log::Sink Log::standard_error() {
  return [is_terminal = isatty(STDERR_FILENO) != 0](std::string_view line) {
    // First erase the progress line, which only a log in text on a terminal can have.
    const std::string_view clear_line = is_terminal && !line.starts_with('{') ? "\r\x1b[K" : "";
    std::fputs(std::string{clear_line}.append(line).c_str(), stderr);
  };
}

void Log::write(Level level, std::string_view text) const {
  constexpr std::array names{"debug", "info", "warning", "error"};
  const std::string_view name = names[static_cast<int>(level)];
  const std::string message = printable(text);
  if (format_ == LogFormat::json) {
    sink_(json_text(boost::json::object{
              {"time", utc_now()}, {"level", name}, {"program", program_}, {"message", message}}) +
          '\n');
    return;
  }
  sink_(fmt::format("{}{}: {}{}\n", shows_times_ ? utc_now() + ' ' : "", program_,
                    level == Level::info ? "" : std::string{name} + ": ", message));
}

}  // namespace ghost::cli
