#include "common/cli/bot_output.hpp"

#include <array>
#include <span>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "common/text/unicode.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {

BotOutput::BotOutput(std::string name, const Log& log, std::filesystem::path folder)
    : name_{std::move(name)}, log_{&log}, folder_{std::move(folder)} {
  if (!folder_.empty()) {
    std::error_code shows_on_opening;
    std::filesystem::create_directories(folder_, shows_on_opening);
    file_.open(file_path(), std::ios::app);
    if (!file_) throw InputError{file_path().string(), "cannot be written; give another --logs"};
  }
  fcntl(pipe_.reader.get(), F_SETFL, O_NONBLOCK);
  thread_ = std::jthread{[this](const std::stop_token& stop) { collect(stop); }};
}

BotOutput::~BotOutput() {
  thread_.request_stop();
  pipe_.writer = {};  // which wakes the thread
  thread_.join();
  const std::string last_lines = tail();
  if (!line_.empty()) pass_on(line_);
  if (is_cut_off_ && file_.is_open()) file_ << "[ghost: its last lines were]" << last_lines << '\n';
}

void BotOutput::rename(const std::string& name) {
  const std::scoped_lock lock{mutex_};
  const std::filesystem::path before = file_path();
  name_ = name;
  if (!file_.is_open()) return;
  file_.close();
  std::ofstream{file_path(), std::ios::app} << std::ifstream{before}.rdbuf();
  std::error_code stays;
  std::filesystem::remove(before, stays);
  file_.open(file_path(), std::ios::app);
}

void BotOutput::note(std::string_view text) {
  const std::scoped_lock lock{mutex_};
  read_some();
  const std::string noted = fmt::format("[ghost: {}]", text);
  for (const std::string_view line : split(noted, "\n")) {
    keep(line);
    if (file_.is_open()) pass_on(line);
  }
}

std::string BotOutput::tail() {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 160;
  const std::scoped_lock lock{mutex_};
  read_some();
  const std::vector<std::string_view> lines = split(last_bytes_, "\r\n");
  std::string text;
  for (const std::string_view line : std::span{lines}.last(std::min(lines.size(), most_lines))) {
    text += '\n' + printable(line.substr(0, longest_line));
  }
  return text;
}

std::string BotOutput::excerpt() {
  const std::string last_lines = tail();
  const std::scoped_lock lock{mutex_};
  if (first_lines_.size() < max_excerpt_bytes) return first_lines_ + printable(line_);
  return first_lines_ + "[ghost: its last lines were]" + last_lines;
}

void BotOutput::keep(std::string_view line) {
  if (first_lines_.size() < max_excerpt_bytes) first_lines_ += printable(line) + '\n';
}

void BotOutput::collect(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    pollfd readable{pipe_.reader.get(), POLLIN, 0};
    poll(&readable, 1, 1000);
    std::unique_lock lock{mutex_};
    read_some();
    lock.unlock();
    // The pause leaves the processor to the other bots when this one prints without end.
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
}

/// One read empties a pipe.
void BotOutput::read_some() {
  constexpr std::size_t kept_bytes = 2048;
  std::array<char, 1 << 16> buffer;
  const std::size_t size =
      std::max<ssize_t>(0, read(pipe_.reader.get(), buffer.data(), buffer.size()));
  const std::string_view bytes{buffer.data(), size};
  last_bytes_ += bytes.substr(size - std::min(size, kept_bytes));
  last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), kept_bytes));
  for (const char byte : bytes) {
    if (is_cut_off_ && first_lines_.size() >= max_excerpt_bytes) break;
    if (byte == '\n') {
      keep(line_);
      pass_on(std::exchange(line_, {}));
    } else if (byte != '\r' && line_.size() < max_line_bytes) {
      line_ += byte == '\t' ? ' ' : byte;
    }
  }
  file_.flush();
}

void BotOutput::pass_on(std::string_view line) {
  if (is_cut_off_) return;
  if (file_.is_open()) {
    const std::string text = printable(line) + '\n';
    file_ << text;
    is_cut_off_ = (passed_on_ += text.size()) >= max_file_bytes;
    if (is_cut_off_) file_ << "[ghost: the rest is left out, as this file has reached 1 MiB]\n";
  } else {
    log_->info("[{}] {}", name_, line);
    is_cut_off_ = ++passed_on_ >= max_shown_lines;
    if (is_cut_off_) log_->info("no more of what {} prints is shown", name_);
  }
}

std::filesystem::path BotOutput::file_path() const {
  return folder_ / (file_name_for(name_) + ".log");
}

void set_earlier_logs_aside(const std::filesystem::path& folder, const Log& log) {
  namespace fs = std::filesystem;
  std::vector<fs::path> logs;
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator{folder, no_folder}) {
    if (file.extension() == ".log" && !fs::equivalent(file, "/proc/self/fd/2", no_folder))
      logs.push_back(file);
  }
  if (logs.empty()) return;
  fs::path earlier;
  for (int number = 1; earlier.empty() || !fs::create_directory(earlier); ++number) {
    earlier = folder / fmt::format("earlier-{}", number);
  }
  for (const fs::path& file : logs) fs::rename(file, earlier / file.filename());
  log.info("the earlier logs are now in {}", earlier.string());
}

std::string file_name_for(std::string_view name) {
  std::string file;
  for (const char c : name) file += c == '/' ? "%2F" : std::string{c};
  return file;
}

}  // namespace ghost::cli
