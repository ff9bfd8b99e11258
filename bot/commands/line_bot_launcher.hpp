// The options of `play` that name a line bot, and the starting of its program.
#pragma once

#include "bot/line_bot/line_bot.hpp"
#include "common/cli/bot_output.hpp"
#include "common/cli/sandbox_options.hpp"
#include "common/net/event_loop.hpp"

namespace ghost::bot {

class LineBotLauncher {
 public:
  void declare(cli::Options& options);
  /// Throws InputError.
  void check(const cli::Options& options) const;

  bool is_wanted() const { return !command_.empty(); }
  /// A hash of its code. Empty if there is no line bot.
  std::string version() const;
  /// `loop` and `log` must outlive the result's use.
  LineProgram program(net::EventLoop& loop, const std::string& name, Restarts restarts,
                      const cli::Log& log);
  /// Shows the last of the program's output.
  void finish() { output_.reset(); }

 private:
  std::string command_;
  std::vector<std::string> own_paths_;
  process::Confinement confinement_;
  std::optional<cli::BotOutput> output_;
  process::Descriptor words_;
};

}  // namespace ghost::bot
