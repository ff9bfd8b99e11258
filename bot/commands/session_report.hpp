// Reports how a session went: at /metrics while it runs, and as text or JSON when it ends.
#pragma once

#include <mutex>
#include <string>

#include "bot/session/session.hpp"
#include "common/http/server.hpp"
#include "common/net/address.hpp"

namespace ghost::bot {

std::string results_text(const Session& session);
std::string results_json(const Session& session);

/// Serves from a copy on its own thread, so a scrape never delays a move.
class MetricsPage {
 public:
  explicit MetricsPage(const net::Address& address);

  std::string url() const { return server_.url() + "metrics"; }
  void update(const Session& session);

 private:
  struct Sample {
    Counts counts;
    bool connected = false;
    std::size_t live_matches = 0;
    Duration lag{};
  };

  http::Resource render() const;

  mutable std::mutex mutex_;
  Sample sample_;
  http::HttpServer server_;
};

}  // namespace ghost::bot
