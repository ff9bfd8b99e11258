#include "common/net/connection.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>

namespace ghost::net {
namespace {

// A read that fills its buffer doubles it, so quiet connections stay small.
constexpr std::size_t first_read_bytes = 1024;
constexpr std::size_t largest_read_bytes = std::size_t{32} << 10;

/// Frees a large buffer, so that sending one dictionary chunk does not hold memory permanently.
void release_if_large(std::string& emptied) {
  if (emptied.capacity() > 2 * largest_read_bytes) emptied.shrink_to_fit();
}

/// Makes the handshake fail unless the certificate is for `host`.
void expect_host(SSL* session, const std::string& host) {
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1) return;
  SSL_set1_host(session, host.c_str());
  SSL_set_tlsext_host_name(session, host.c_str());  // NOLINT(*-cstyle-cast): OpenSSL's macro
}

}  // namespace

struct Connection::TlsStream {
  TlsStream(Socket& socket, Tls settings) : tls{std::move(settings)}, stream{socket, *tls} {}

  Tls tls;
  asio::ssl::stream<Socket&> stream;
};

std::string to_string(const tcp::endpoint& endpoint) {
  return Address{endpoint.address().to_string(), endpoint.port()}.to_string();
}

Connection::Connection(Owner& owner, Socket socket, Tls tls)
    : owner_{&owner},
      socket_{std::move(socket)},
      secure_{tls ? std::make_unique<TlsStream>(socket_, std::move(tls)) : nullptr},
      incoming_(first_read_bytes) {}

Connection::~Connection() = default;

void Connection::serve(bool allows_plain) {
  error_code already_gone;  // which the first read reports
  peer_ = to_string(socket_.remote_endpoint(already_gone));
  secure_ ? find_kind_of_peer(allows_plain) : start_handshake(false);
}

void Connection::find_kind_of_peer(bool allows_plain) {
  const auto peeked = [this, self = shared_from_this(), allows_plain](error_code error,
                                                                      std::size_t size) {
    if (error || ended_) return fail(error);
    if (!starts_tls(incoming_[0], size > 1 ? incoming_[1] : '\x03')) {
      if (!allows_plain) {
        abort();
        return owner_->on_lost(*this, {.why = "it does not use TLS", .untrusted = true});
      }
      secure_.reset();
    }
    start_handshake(false);
  };
  socket_.async_receive(asio::buffer(incoming_, 2), Socket::message_peek, peeked);
}

void Connection::dial(const Address& server) {
  peer_ = server.to_string();
  if (secure_) expect_host(secure_->stream.native_handle(), server.host);
  const auto connected = [self = shared_from_this()](error_code error, const tcp::endpoint&) {
    if (error || self->ended_) return self->fail(error);
    self->start_handshake(true);
  };
  const auto resolver = std::make_shared<tcp::resolver>(socket_.get_executor());
  resolver->async_resolve(
      server.host, std::to_string(server.port), tcp::resolver::numeric_service,
      [this, resolver, connected](error_code error, const tcp::resolver::results_type& found) {
        if (error || ended_) return fail(error);
        asio::async_connect(socket_, found, connected);
      });
}

void Connection::start_handshake(bool as_client) {
  error_code already_gone;
  socket_.set_option(tcp::no_delay{true}, already_gone);
  socket_.non_blocking(true, already_gone);
  if (!secure_) return open();
  using Role = asio::ssl::stream_base;
  secure_->stream.async_handshake(as_client ? Role::client : Role::server,
                                  [self = shared_from_this()](error_code error) {
                                    if (error || self->ended_) return self->fail(error);
                                    self->open();
                                  });
}

void Connection::open() {
  open_ = true;
  read();
  flush();
}

void Connection::read() {
  if (!secure_ && owner_->prefers_polling()) {
    return asio::post(socket_.get_executor(), [self = shared_from_this()] { self->poll(); });
  }
  auto received = [self = shared_from_this()](error_code error, std::size_t size) {
    self->deliver(error, size);
  };
  if (secure_) return secure_->stream.async_read_some(asio::buffer(incoming_), std::move(received));
  socket_.async_read_some(asio::buffer(incoming_), std::move(received));
}

void Connection::poll() {
  const Time until = owner_->polling_deadline();
  do {
    error_code error;
    const std::size_t size = socket_.receive(asio::buffer(incoming_), 0, error);
    if (error != asio::error::would_block) return deliver(error, size);
  } while (Clock::now() < until);
  read();
}

void Connection::deliver(const error_code& error, std::size_t size) {
  if (error || ended_) return fail(error);
  has_received_ = true;
  const std::string_view bytes{incoming_.data(), size};
  const std::size_t first = owner_->first_part_size(size);
  for (const std::string_view part : {bytes.substr(0, first), bytes.substr(first)}) {
    if (!part.empty() && !closing_) owner_->on_bytes(*this, part);
  }
  if (size == incoming_.size() && size < largest_read_bytes) incoming_.resize(2 * size);
  read();
}

void Connection::send(std::string_view bytes) {
  if (queued_.empty()) owner_->on_queued(*this);
  queued_.append(bytes);
}

void Connection::flush() {
  if (!open_ || ended_ || !writing_.empty()) return;
  error_code error;  // ignored: `write_rest` or the next read reports it
  if (!secure_ && !queued_.empty()) queued_.erase(0, socket_.send(asio::buffer(queued_), 0, error));
  if (!queued_.empty()) return write_rest();
  release_if_large(queued_);
  if (closing_) finish_sending();
}

// A full close with unread input would reset the connection, and lose our last output.
void Connection::finish_sending() {
  const auto half_close = [self = shared_from_this()](error_code error) {
    self->socket_.shutdown(tcp::socket::shutdown_send, error);
  };
  if (!secure_) return half_close({});
  SSL* session = secure_->stream.native_handle();
  const int state = SSL_get_shutdown(session);
  if ((state & SSL_SENT_SHUTDOWN) != 0) return;
  // Asio sends close_notify and then reads the peer's, but `read` is already at work. Marking the
  // peer's as received, for this call only, leaves just the sending.
  SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
  secure_->stream.async_shutdown(half_close);
  SSL_set_shutdown(session, state | SSL_SENT_SHUTDOWN);
}

void Connection::write_rest() {
  writing_.swap(queued_);
  auto written = [this, self = shared_from_this()](error_code error, std::size_t /*size*/) {
    writing_.clear();
    release_if_large(writing_);
    // After a failed write, reading continues, to deliver what the peer sent before it closed.
    if (!error) flush();
  };
  if (secure_)
    return asio::async_write(secure_->stream, asio::buffer(writing_), std::move(written));
  asio::async_write(socket_, asio::buffer(writing_), std::move(written));
}

void Connection::close() {
  closing_ = true;
  owner_->on_queued(*this);
  owner_->on_closing(*this);
  if (!open_) abort();
}

void Connection::abort() {
  if (std::exchange(ended_, true)) return;
  error_code ignored;
  socket_.close(ignored);
  owner_->on_ended(*this);
}

void Connection::fail(const error_code& error) {
  if (ended_) return;
  // In TLS, this error is the peer's close_notify, which gets ours in answer.
  if (secure_ && open_ && error == asio::error::eof && writing_.empty()) finish_sending();
  abort();
  if (closing_) return;
  const long verdict = secure_ ? SSL_get_verify_result(secure_->stream.native_handle()) : X509_V_OK;
  if (verdict != X509_V_OK) {
    const std::string cause = verdict == X509_V_ERR_APPLICATION_VERIFICATION
                                  ? "its fingerprint is not the invitation's"
                                  : X509_verify_cert_error_string(verdict);
    return owner_->on_lost(*this, {"its certificate does not verify: " + cause, true});
  }
  const bool hung_up = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
  std::string why = hung_up ? "it closed the connection" : error.message();
  const bool was_reached = open_ || hung_up || error.category() == asio::error::get_ssl_category();
  if (was_reached && !has_received_) why += " (does only one side use --tls?)";
  owner_->on_lost(*this, {why});
}

}  // namespace ghost::net
