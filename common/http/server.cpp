#include "common/http/server.hpp"

#include <ctime>
#include <deque>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "common/http/websocket.hpp"
#include "common/net/address.hpp"
#include "common/process/cores.hpp"
#include "engine/text/strings.hpp"

namespace ghost::http {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Response = http::response<http::string_body>;

Response response_with(http::status status, Resource resource) {
  Response response{status, 11, std::move(resource.body)};
  response.set(http::field::content_type, resource.content_type);
  response.set(http::field::date,
               fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))));
  response.set(http::field::allow, "GET, HEAD");
  response.set(http::field::cache_control, "no-store");
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(false);
  response.prepare_payload();
  return response;
}

Response refusal(http::status status) {
  return response_with(status, {"text/plain", std::string{http::obsolete_reason(status)} + '\n'});
}

/// A target is a path or, as a proxy may send it, a whole URL (RFC 9112, section 3.2.2).
std::string_view path_of(std::string_view target) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (to_lower(target.substr(0, scheme.size())) != scheme) continue;
    const std::size_t slash = target.find('/', scheme.size());
    return slash == std::string_view::npos ? "/" : target.substr(slash);
  }
  return target;
}

Response response_for(std::optional<Resource> resource) {
  if (!resource) return refusal(http::status::not_found);
  return response_with(http::status::ok, std::move(*resource));
}

Response make_slowly(const SlowResource& make, std::string_view query,
                     const std::stop_token& stop) try {
  process::lower_thread_priority();
  return response_for(make(query, stop));
} catch (const std::exception&) {
  return refusal(http::status::internal_server_error);
}

/// One request and its response. It lives until it has answered, or is abandoned.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(tcp::socket socket, const HttpServer::Handler& handler, asio::thread_pool& workers,
           WebSockets& sockets, const Access& access)
      : stream_{std::move(socket)},
        deadline_{stream_.get_executor()},
        access_{&access},
        handler_{&handler},
        workers_{&workers},
        sockets_{&sockets} {}

  void start(const HttpLimits& limits) {
    deadline_.expires_after(limits.time);
    deadline_.async_wait([weak = weak_from_this()](error_code /*cancelled*/) {
      if (const auto self = weak.lock()) self->abandon();
    });
    parser_.header_limit(limits.request_bytes);
    if (!access_->tls) return read_request();
    stream_.socket().async_receive(
        asio::buffer(first_bytes_), tcp::socket::message_peek,
        [this, self = shared_from_this()](error_code error, std::size_t /*size*/) {
          if (error) return;
          if (!net::starts_tls(first_bytes_[0], first_bytes_[1])) return read_request();
          stream_.start_tls(*access_->tls, [self](error_code failure) {
            if (!failure) self->read_request();
          });
        });
  }

  void abandon() {
    stream_.close();
    stop_.request_stop();
    while_working_.reset();
  }

 private:
  void read_request() {
    http::async_read_header(
        stream_, buffer_, parser_,
        [self = shared_from_this()](error_code error, std::size_t) { self->respond(error); });
  }

  void respond(error_code error) {
    if (!stream_.is_open() || error == http::error::end_of_stream) return;
    if (error == http::error::header_limit) {
      return send(refusal(http::status::request_header_fields_too_large));
    }
    if (error) return send(refusal(http::status::bad_request));
    if (!is_head() && parser_.get().method() != http::verb::get) {
      return send(refusal(http::status::method_not_allowed));
    }
    const Request& request = parser_.get();
    const std::string_view host = request[http::field::host];
    const std::string_view path = path_of(request.target());
    if (error_code gone; !access_->admits_host(
            host, stream_.socket().local_endpoint(gone).address().is_loopback())) {
      return refuse(fmt::format(
          "this page does not answer to the name {}; its host can allow that with --http-name",
          quote(name_in_host(host))));
    }
    const bool lacks_tls = access_->tls && !stream_.is_secure();
    if (!asks_for_websocket(request)) {
      return lacks_tls && path == access_->secure_path
                 ? redirect(fmt::format("https://{}{}", host, path))
                 : answer(request.target());
    }
    if (lacks_tls) return refuse("a seat needs HTTPS; behind a proxy that adds it, give --no-tls");
    if (is_from_other_origin(request)) {
      return refuse(fmt::format(
          "a seat was refused, as its page is from {} but the Host header is {}; a "
          "proxy must pass that header on, as nginx does with 'proxy_set_header Host $http_host'",
          quote(request[http::field::origin]), quote(host)));
    }
    if (const auto refused = sockets_->open(stream_, request, path)) send(refusal(*refused));
  }

  void refuse(const std::string& why) {
    access_->warn(why);
    send(response_with(http::status::forbidden, {"text/plain; charset=utf-8", why + '\n'}));
  }

  void redirect(const std::string& location) {
    Response response = refusal(http::status::temporary_redirect);
    response.set(http::field::location, location);
    send(std::move(response));
  }

  void answer(std::string_view target) try {
    const std::string_view resource_name = target.substr(0, target.find('?'));
    Answer answer = (*handler_)(path_of(resource_name));
    if (auto* const resource = std::get_if<std::optional<Resource>>(&answer)) {
      return send(response_for(std::move(*resource)));
    }
    const std::string_view query = target.substr(std::min(resource_name.size() + 1, target.size()));
    start_work(std::get<SlowResource>(std::move(answer)), std::string{query});
  } catch (const std::exception&) {
    send(refusal(http::status::internal_server_error));
  }

  void start_work(SlowResource make, std::string query) {
    while_working_ = shared_from_this();
    asio::post(
        *workers_, [make = std::move(make), query = std::move(query), stop = stop_.get_token(),
                    weak = weak_from_this(), server_thread = stream_.get_executor()] {
          if (stop.stop_requested()) return;
          asio::post(server_thread, [weak, response = make_slowly(make, query, stop)]() mutable {
            if (const auto self = weak.lock()) self->send(std::move(response));
          });
        });
  }

  void send(Response response) {
    response_ = std::move(response);
    if (is_head()) response_.body().clear();
    http::async_write(stream_, response_, [self = shared_from_this()](error_code, std::size_t) {});
    while_working_.reset();
  }

  bool is_head() const { return parser_.get().method() == http::verb::head; }

  Stream stream_;
  asio::steady_timer deadline_;
  const Access* access_;
  std::array<char, 2> first_bytes_{0, '\x03'};  // only the first may have come
  const HttpServer::Handler* handler_;
  asio::thread_pool* workers_;
  WebSockets* sockets_;
  std::stop_source stop_;
  std::shared_ptr<Exchange> while_working_;  // no read or write holds it then
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::empty_body> parser_;
  Response response_;
};

tcp::acceptor listen_on(asio::io_context& io, const std::string& host, std::uint16_t port) {
  try {
    return {io, tcp::resolver{io}.resolve(host, std::to_string(port)).begin()->endpoint()};
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error{
        fmt::format("cannot serve HTTP on {}:{}: {}", host, port, error.code().message())};
  }
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& host, std::uint16_t port, Handler handler, HttpLimits limits,
           Access access)
      : handler_{std::move(handler)},
        limits_{limits},
        access_{std::move(access)},
        acceptor_{listen_on(io_, host, port)},
        endpoint_{acceptor_.local_endpoint()} {
    accept();
    thread_ = std::jthread{[this] { io_.run(); }};
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): it runs the thread's handlers, which do not throw
  ~Listener() {
    io_.stop();
    thread_.join();
    flush_sockets();
    for (const auto& weak : exchanges_) {
      if (const auto exchange = weak.lock()) exchange->abandon();
    }
  }

  void serve_sockets(std::unique_ptr<SocketHandler> handler,
                     std::vector<process::Descriptor> programs) {
    asio::post(io_, [this, handler = std::move(handler), programs = std::move(programs)]() mutable {
      sockets_.start(io_, std::move(handler), std::move(programs));
    });
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }
  bool has_tls() const { return access_.tls != nullptr; }

 private:
  /// Sends what the programs wrote last, without waiting for anyone.
  void flush_sockets() {
    if (!sockets_.is_started()) return;
    constexpr int most_events = 10'000;
    io_.restart();
    for (int events = 0; events < most_events && io_.poll_one() > 0;) ++events;
  }

  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!error) admit(std::move(socket));
      // Pause after an error: with no file descriptors left, retrying at once would be a busy loop.
      pause_.expires_after(std::chrono::milliseconds{error ? 100 : 0});
      pause_.async_wait([this](error_code /*never cancelled*/) { accept(); });
    });
  }

  void admit(tcp::socket socket) {
    std::erase_if(exchanges_, [](const auto& exchange) { return exchange.expired(); });
    if (exchanges_.size() == limits_.connections) {
      exchanges_.front().lock()->abandon();
      exchanges_.pop_front();
    }
    const auto exchange =
        std::make_shared<Exchange>(std::move(socket), handler_, workers_, sockets_, access_);
    exchange->start(limits_);
    exchanges_.push_back(exchange);
  }

  Handler handler_;
  HttpLimits limits_;
  Access access_;
  WebSockets sockets_{limits_};
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  asio::steady_timer pause_{io_};
  std::deque<std::weak_ptr<Exchange>> exchanges_;  // oldest first
  asio::thread_pool workers_{2};  // so that one long job does not hold up the short ones
  std::jthread thread_;
};

HttpServer::HttpServer(const std::string& host, std::uint16_t port, Handler handler,
                       HttpLimits limits, Access access)
    : listener_{
          std::make_unique<Listener>(host, port, std::move(handler), limits, std::move(access))} {}

HttpServer::~HttpServer() = default;

void HttpServer::serve_sockets(std::unique_ptr<SocketHandler> handler,
                               std::vector<process::Descriptor> programs) {
  listener_->serve_sockets(std::move(handler), std::move(programs));
}

std::uint16_t HttpServer::port() const {
  return listener_->endpoint().port();
}

std::string HttpServer::url() const {
  const asio::ip::address address = listener_->endpoint().address();
  const std::string host = address.is_v6() ? '[' + address.to_string() + ']' : address.to_string();
  return fmt::format("http://{}:{}/", host, port());
}

std::string HttpServer::url_for_others() const {
  const asio::ip::address address = listener_->endpoint().address();
  const net::Address reached{
      address.is_unspecified() ? net::own_network_address() : address.to_string(), port()};
  return fmt::format("{}://{}/", listener_->has_tls() ? "https" : "http", reached.to_string());
}

}  // namespace ghost::http
