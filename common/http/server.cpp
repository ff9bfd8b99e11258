#include "common/http/server.hpp"

#include <deque>
#include <thread>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <fmt/format.h>

namespace ghost::http {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Request = http::request<http::empty_body>;
using Response = http::response<http::string_body>;

Response response_with(http::status status, Resource resource) {
  Response response{status, 11, std::move(resource.body)};
  response.set(http::field::content_type, resource.content_type);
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

Response answer(const Request& request, const HttpServer::Handler& handler) {
  const std::string_view target{request.target().data(), request.target().size()};
  try {
    std::optional<Resource> resource = handler(target.substr(0, target.find('?')));
    if (!resource) return refusal(http::status::not_found);
    return response_with(http::status::ok, std::move(*resource));
  } catch (const std::exception&) {
    return refusal(http::status::internal_server_error);
  }
}

/// One request and its response. It lives as long as it is reading or writing.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(tcp::socket socket, const HttpServer::Handler& handler)
      : socket_{std::move(socket)}, deadline_{socket_.get_executor()}, handler_{&handler} {}

  void start(const HttpLimits& limits) {
    deadline_.expires_after(limits.time);
    deadline_.async_wait([weak = weak_from_this()](error_code /*cancelled*/) {
      if (const auto self = weak.lock()) self->abandon();
    });
    parser_.header_limit(limits.request_bytes);
    http::async_read_header(
        socket_, buffer_, parser_,
        [self = shared_from_this()](error_code error, std::size_t) { self->respond(error); });
  }

  void abandon() { const tcp::socket closed_here = std::move(socket_); }

 private:
  Response choose_response(error_code error) const {
    if (error == http::error::header_limit) {
      return refusal(http::status::request_header_fields_too_large);
    }
    if (error) return refusal(http::status::bad_request);
    const Request& request = parser_.get();
    const bool is_head = request.method() == http::verb::head;
    if (!is_head && request.method() != http::verb::get) {
      return refusal(http::status::method_not_allowed);
    }
    Response response = answer(request, *handler_);
    if (is_head) response.body().clear();
    return response;
  }

  void respond(error_code error) {
    if (!socket_.is_open() || error == http::error::end_of_stream) return;
    response_ = choose_response(error);
    http::async_write(socket_, response_, [self = shared_from_this()](error_code, std::size_t) {});
  }

  tcp::socket socket_;
  asio::steady_timer deadline_;
  const HttpServer::Handler* handler_;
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
  Listener(const std::string& host, std::uint16_t port, Handler handler, HttpLimits limits)
      : handler_{std::move(handler)},
        limits_{limits},
        acceptor_{listen_on(io_, host, port)},
        endpoint_{acceptor_.local_endpoint()} {
    accept();
    thread_ = std::jthread{[this] { io_.run(); }};
  }
  ~Listener() { io_.stop(); }

  const tcp::endpoint& endpoint() const { return endpoint_; }

 private:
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
    const auto exchange = std::make_shared<Exchange>(std::move(socket), handler_);
    exchange->start(limits_);
    exchanges_.push_back(exchange);
  }

  Handler handler_;
  HttpLimits limits_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  asio::steady_timer pause_{io_};
  std::deque<std::weak_ptr<Exchange>> exchanges_;  // oldest first
  std::jthread thread_;
};

HttpServer::HttpServer(const std::string& host, std::uint16_t port, Handler handler,
                       HttpLimits limits)
    : listener_{std::make_unique<Listener>(host, port, std::move(handler), limits)} {}

HttpServer::~HttpServer() = default;

std::uint16_t HttpServer::port() const {
  return listener_->endpoint().port();
}

std::string HttpServer::url() const {
  const asio::ip::address address = listener_->endpoint().address();
  const std::string host = address.is_v6() ? '[' + address.to_string() + ']' : address.to_string();
  return fmt::format("http://{}:{}/", host, port());
}

}  // namespace ghost::http
