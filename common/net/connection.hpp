// A Link over TCP or TLS: the one connection class of both programs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/tls.hpp"

namespace ghost::net {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

/// Its pending asynchronous operations keep it alive.
class Connection final : public Link, public std::enable_shared_from_this<Connection> {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;

    virtual void on_bytes(Connection& connection, std::string_view bytes) = 0;
    virtual void on_lost(Connection& connection, const Disconnection& cause) = 0;
    /// The owner must call `flush` once the current event has been handled.
    virtual void on_queued(Connection& connection) = 0;
    /// The connection is sending its last bytes. The owner must call `abort` if that takes too
    /// long.
    virtual void on_closing(Connection& connection) = 0;
    virtual void on_ended(Connection& connection) = 0;
    /// Whether to poll the socket in a loop, which has lower latency than waiting for an event.
    virtual bool prefers_polling() = 0;
    /// When polling must pause, so that timers, signals and other threads get their turn.
    virtual Time polling_deadline() const = 0;
    /// How many bytes of one read to deliver first. The rest follow in a second `on_bytes` call.
    virtual std::size_t first_part_size(std::size_t bytes) const = 0;
  };

  Connection(Owner& owner, Socket socket, Tls tls);
  ~Connection() override;

  /// Call one of these two to start the connection.
  void serve(bool allows_plain);
  void dial(const Address& server);

  void send(std::string_view bytes) override;
  std::size_t unsent() const override { return queued_.size() + writing_.size(); }
  void close() override;
  std::string peer() const override { return peer_; }

  void flush();
  void abort();

 private:
  struct TlsStream;

  void find_kind_of_peer(bool allows_plain);
  void start_handshake(bool as_client);
  void open();
  void read();
  void poll();
  void deliver(const error_code& error, std::size_t size);
  void write_rest();
  void finish_sending();
  void fail(const error_code& error);

  Owner* owner_;
  Socket socket_;
  std::unique_ptr<TlsStream> secure_;
  std::string peer_;
  std::vector<char> incoming_;
  std::string queued_;
  std::string writing_;  // not empty while a write is under way
  bool open_ = false;
  bool has_received_ = false;
  bool closing_ = false;
  bool ended_ = false;
};

std::string to_string(const tcp::endpoint& endpoint);

}  // namespace ghost::net
