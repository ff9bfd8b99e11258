// A browser's connection, with or without TLS, as one type for Beast.
#pragma once

#include <functional>
#include <memory>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/websocket/teardown.hpp>

namespace ghost::http {

class Stream {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using executor_type = Socket::executor_type;  // NOLINT(readability-identifier-naming): Asio's

  explicit Stream(Socket socket) : socket_{std::make_unique<Socket>(std::move(socket))} {}

  /// False once the stream has been moved.
  bool is_open() const { return socket_ && socket_->is_open(); }
  bool is_secure() const { return secure_ != nullptr; }
  Socket& socket() { return *socket_; }
  executor_type get_executor() { return socket_->get_executor(); }
  void close() {
    boost::system::error_code already_gone;
    if (socket_) socket_->close(already_gone);
  }

  void start_tls(boost::asio::ssl::context& tls, auto on_handshake) {
    secure_ = std::make_unique<boost::asio::ssl::stream<Socket&>>(*socket_, tls);
    secure_->async_handshake(boost::asio::ssl::stream_base::server, std::move(on_handshake));
  }
  // Each is one type whatever its caller, which keeps TLS from being compiled for every operation.
  void async_read_some(const auto& buffers, auto handler) {
    const auto first = first_filled<boost::asio::mutable_buffer>(buffers);
    secure_ ? secure_->async_read_some(first, erased(std::move(handler)))
            : socket_->async_read_some(first, erased(std::move(handler)));
  }
  void async_write_some(const auto& buffers, auto handler) {
    if (!secure_) return socket_->async_write_some(buffers, erased(std::move(handler)));
    secure_->async_write_some(first_filled<boost::asio::const_buffer>(buffers),
                              erased(std::move(handler)));
  }

  friend void beast_close_socket(Stream& stream) { stream.close(); }
  friend void async_teardown(boost::beast::role_type role, Stream& stream, auto handler) {
    boost::beast::websocket::async_teardown(role, stream.socket(), std::move(handler));
  }

 private:
  using Handler = std::function<void(boost::system::error_code, std::size_t)>;

  template <class Callback>
  static Handler erased(Callback handler) {
    return [shared = std::make_shared<Callback>(std::move(handler))](
               boost::system::error_code error, std::size_t size) { (*shared)(error, size); };
  }

  template <class Buffer>
  static Buffer first_filled(const auto& buffers) {
    for (auto next = boost::asio::buffer_sequence_begin(buffers);
         next != boost::asio::buffer_sequence_end(buffers); ++next) {
      if (const Buffer buffer{*next}; buffer.size() > 0) return buffer;
    }
    return {};
  }

  std::unique_ptr<Socket> socket_;
  std::unique_ptr<boost::asio::ssl::stream<Socket&>> secure_;
};

}  // namespace ghost::http
