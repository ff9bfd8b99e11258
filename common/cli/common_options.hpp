// The options that every command has.
#pragma once

#include "common/cli/log.hpp"
#include "common/cli/options.hpp"

namespace ghost::cli {

struct CommonOptions {
  bool json = false;
  std::string config;
  Level log_level = Level::info;
  LogFormat log_format = LogFormat::text;

  void declare(Options& options) {
    options.group("General");
    options.flag("json", json, "print the results as JSON");
    options.text("config", "FILE", config, "read options from lines of 'name = value'");
    options.choice("log-level", log_level,
                   {{"debug", Level::debug},
                    {"info", Level::info},
                    {"warning", Level::warning},
                    {"error", Level::error}},
                   "the least that is worth logging");
    options.choice("log-format", log_format, {{"text", LogFormat::text}, {"json", LogFormat::json}},
                   "the form of the lines on standard error");
  }
};

}  // namespace ghost::cli
