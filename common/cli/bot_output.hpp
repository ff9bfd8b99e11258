// Collects what a bot's program prints, and passes a bounded, printable part of it to a log.
#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>

#include "common/cli/log.hpp"
#include "common/process/descriptor.hpp"

namespace ghost::cli {

/// It reads on a thread of its own, so a flood delays no move. It outlives the bot's restarts.
class BotOutput {
 public:
  static constexpr std::size_t max_shown_lines = 100;
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 20;
  static constexpr std::size_t max_excerpt_bytes = std::size_t{32} << 10;
  static constexpr std::size_t max_line_bytes = 500;

  /// Appends to NAME.log in `folder`, or if that is empty to `log`. Throws InputError.
  BotOutput(std::string name, const Log& log, std::filesystem::path folder = {});
  BotOutput(const BotOutput&) = delete;
  BotOutput& operator=(const BotOutput&) = delete;
  ~BotOutput();

  /// What the program should write to.
  int descriptor() const { return pipe_.writer.get(); }
  void rename(const std::string& name);
  /// Adds a line of ours to the bot's file.
  void note(std::string_view text);
  /// The last few lines so far, each behind a newline.
  std::string tail();
  /// The start of all that it has printed, and if that is long, the last few lines.
  std::string excerpt();

 private:
  void collect(const std::stop_token& stop);
  void read_some();
  void keep(std::string_view line);
  void pass_on(std::string_view line);
  std::filesystem::path file_path() const;

  std::string name_;
  const Log* log_;
  std::filesystem::path folder_;
  process::Pipe pipe_ = process::make_pipe();
  std::mutex mutex_;
  std::ofstream file_;
  std::string line_;
  std::string first_lines_;
  std::string last_bytes_;
  std::size_t passed_on_ = 0;  // bytes to the file, or lines to the log
  bool is_cut_off_ = false;
  std::jthread thread_;
};

/// Moves the logs in `folder` to a new subfolder, so that a run neither overwrites nor mixes with
/// them.
void set_earlier_logs_aside(const std::filesystem::path& folder, const Log& log);

/// `name` as a part of a file's name.
std::string file_name_for(std::string_view name);

}  // namespace ghost::cli
