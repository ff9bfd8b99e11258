// The options of `play` that name a line bot, and the starting of its program.
#pragma once

#include "bot/session/line_bot.hpp"
#include "common/cli/bot_output.hpp"
#include "common/cli/browser.hpp"
#include "common/cli/sandbox_options.hpp"
#include "common/net/event_loop.hpp"

namespace ghost::bot {

class LineBotLauncher {
 public:
  void declare(cli::Options& options);
  /// Throws InputError.
  void check(const cli::Options& options, bool is_human) const;

  bool is_wanted() const { return !command_.empty() || browser_; }
  /// Set if the lines go to a person's page.
  std::optional<cli::Coaching> browser() const { return browser_; }
  bool is_managed() const { return is_managed_; }
  /// `loop` and `log` must outlive the result's use.
  LineProgram program(net::EventLoop& loop, const std::string& name, const cli::Log& log);
  /// Shows the last of the program's output.
  void finish() { output_.reset(); }

 private:
  std::string command_;
  std::vector<std::string> own_paths_;
  process::Confinement confinement_;
  bool is_managed_ = false;
  std::optional<cli::Coaching> browser_;
  std::optional<cli::BotOutput> output_;
  process::Descriptor words_;
};

}  // namespace ghost::bot
