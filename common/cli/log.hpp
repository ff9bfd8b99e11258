// Messages for whoever runs the program, as lines of text or of JSON.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace ghost::cli {

enum class Level { debug, info, warning, error, silent };
enum class LogFormat { text, json };

/// A message may hold a peer's text: it is escaped on the way out. Any thread may log.
class Log {
 public:
  /// Takes a whole line, with its newline.
  using Sink = std::function<void(std::string_view)>;

  /// A log that discards every message.
  Log() = default;
  Log(std::string program, Level level, LogFormat format, Sink sink = standard_error());

  static Sink standard_error();

  /// A line of text then starts with the time, as one of JSON always has it.
  void show_times() { shows_times_ = true; }

  Level level() const { return level_; }
  LogFormat format() const { return format_; }

  template <class... Values>
  void info(fmt::format_string<Values...> pattern, Values&&... values) const {
    if (level_ <= Level::info)
      write(Level::info, fmt::format(pattern, std::forward<Values>(values)...));
  }
  template <class... Values>
  void warning(fmt::format_string<Values...> pattern, Values&&... values) const {
    if (level_ <= Level::warning)
      write(Level::warning, fmt::format(pattern, std::forward<Values>(values)...));
  }
  template <class... Values>
  void error(fmt::format_string<Values...> pattern, Values&&... values) const {
    if (level_ <= Level::error)
      write(Level::error, fmt::format(pattern, std::forward<Values>(values)...));
  }

 private:
  void write(Level level, std::string_view text) const;

  std::string program_;
  Level level_ = Level::silent;
  LogFormat format_ = LogFormat::text;
  bool shows_times_ = false;
  Sink sink_;
};

}  // namespace ghost::cli
