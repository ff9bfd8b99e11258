#include "common/http/websocket.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "common/http/access.hpp"
#include "common/net/program_link.hpp"
#include "engine/text/strings.hpp"

namespace ghost::http {
namespace {

namespace websocket = boost::beast::websocket;
using boost::system::error_code;

/// It lives as long as it is reading, writing or closing.
class WebSocket final : public net::Link, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(Stream stream, std::string_view path, SocketHandler& handler)
      : stream_{std::move(stream)},
        closing_deadline_{stream_.get_executor()},
        path_{path},
        handler_{&handler} {}

  void accept(const Request& request, const HttpLimits& limits) {
    stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = limits.time,
                                                       .idle_timeout = 3 * limits.time,
                                                       .keep_alive_pings = true});
    stream_.read_message_max(limits.message_bytes);
    stream_.async_accept(request, [this, self = shared_from_this()](error_code error) {
      if (error) return;
      is_open_ = true;
      handler_->on_open(*this, path_, net::Clock::now());
      read();
    });
  }

  void send(std::string_view text) override {
    queued_ += text;
    flush();
  }
  std::size_t unsent() const override { return queued_.size() + writing_.size(); }
  std::string peer() const override { return "a browser"; }

  void close() override {
    is_open_ = false;
    // A peer that does not read would otherwise keep its connection.
    closing_deadline_.expires_after(std::chrono::seconds{1});
    closing_deadline_.async_wait([weak = weak_from_this()](error_code /*cancelled*/) {
      if (const auto self = weak.lock()) self->abort();
    });
    flush();
  }

 private:
  void read() {
    if (!is_open_) return;
    incoming_.clear();
    stream_.async_read(incoming_, [this, self = shared_from_this()](error_code error, std::size_t) {
      if (!is_open_) return;
      if (error) {
        is_open_ = false;
        abort();
        return handler_->on_close(*this, net::Clock::now());
      }
      const auto message = incoming_.cdata();
      handler_->on_bytes(*this, {static_cast<const char*>(message.data()), message.size()},
                         net::Clock::now());
      read();
    });
  }

  void flush() {
    if (!writing_.empty()) return;
    if (queued_.empty()) {
      if (is_open_) return;
      return stream_.async_close(websocket::close_code::normal,
                                 [self = shared_from_this()](error_code /*gone either way*/) {});
    }
    std::swap(writing_, queued_);
    stream_.async_write(boost::asio::buffer(writing_),
                        [this, self = shared_from_this()](error_code error, std::size_t) {
                          if (error) return abort();
                          writing_.clear();
                          flush();
                        });
  }

  void abort() { stream_.next_layer().close(); }

  websocket::stream<Stream, /*deflateSupported=*/false> stream_;
  boost::asio::steady_timer closing_deadline_;
  std::string path_;
  SocketHandler* handler_;
  boost::beast::flat_buffer incoming_;
  std::string queued_;
  std::string writing_;
  bool is_open_ = false;
};

}  // namespace

bool is_from_other_origin(const Request& request) {
  using boost::beast::http::field;
  // Only a program that is no browser leaves the origin out.
  if (request.count(field::origin) == 0) return false;
  const std::string origin = to_lower(request[field::origin]);
  const std::string host = to_lower(request[field::host]);
  const std::size_t scheme_end = origin.find("://");
  const std::string authority =
      scheme_end == std::string::npos ? "" : origin.substr(scheme_end + 3);
  // A proxy may drop the port from Host, as nginx does with $host.
  return authority != host && name_in_host(authority) != host;
}

bool asks_for_websocket(const Request& request) {
  return websocket::is_upgrade(request);
}

void WebSockets::start(boost::asio::io_context& io, std::unique_ptr<SocketHandler> handler,
                       std::vector<process::Descriptor> programs) {
  handler_ = std::move(handler);
  const net::ProgramLink::Events events{
      [this](net::Link& link, std::string_view bytes) {
        handler_->on_bytes(link, bytes, net::Clock::now());
      },
      [this](net::Link& link, const net::Disconnection& /*cause*/) {
        handler_->on_close(link, net::Clock::now());
      }};
  std::vector<net::Link*> links;
  for (process::Descriptor& program : programs) {
    const auto link = std::make_shared<net::ProgramLink>(io, std::move(program), events);
    link->read();
    links.push_back(link.get());
  }
  handler_->on_start(links);
}

std::optional<boost::beast::http::status> WebSockets::open(Stream& stream, const Request& request,
                                                           std::string_view path) {
  using boost::beast::http::status;
  if (!handler_) return status::not_found;
  if (!handler_->admits(path, net::Clock::now())) return status::forbidden;
  std::erase_if(opened_, [](const auto& link) { return link.expired(); });
  if (opened_.size() >= limits_.websockets) return status::service_unavailable;
  const auto opened = std::make_shared<WebSocket>(std::move(stream), path, *handler_);
  opened->accept(request, limits_);
  opened_.push_back(opened);
  return std::nullopt;
}

}  // namespace ghost::http
