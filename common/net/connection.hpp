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

/// Lives as long as it has an operation under way.
class Connection final : public Link, public std::enable_shared_from_this<Connection> {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;

    virtual void on_bytes(Connection& connection, std::string_view bytes) = 0;
    virtual void on_lost(Connection& connection, const Disconnection& cause) = 0;
    /// It wants `flush` called once the present event has been handled.
    virtual void on_queued(Connection& connection) = 0;
    /// It is seeing its last bytes off, and wants `abort` called if that takes too long.
    virtual void on_closing(Connection& connection) = 0;
    virtual void on_ended(Connection& connection) = 0;
    /// Whether to ask the socket for bytes again and again, which is quicker than being told.
    virtual bool prefers_polling() = 0;
    /// When polling must pause, so that timers, signals and other threads get their turn.
    virtual Time polling_deadline() const = 0;
    /// How many of the bytes of one read it wants by themselves, before the rest.
    virtual std::size_t first_part_size(std::size_t bytes) const = 0;
  };

  Connection(Owner& owner, Socket socket, Tls tls);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() override;

  /// One of these starts it.
  void serve();
  void dial(const Address& server);

  void send(std::string_view bytes) override;
  std::size_t unsent() const override { return queued_.size() + writing_.size(); }
  void close() override;
  std::string peer() const override { return peer_; }

  void flush();
  void abort();

 private:
  struct Secure;

  void shake_hands(bool as_client);
  void open();
  void read();
  void poll();
  void deliver(const error_code& error, std::size_t size);
  void write_rest();
  void fail(const error_code& error);

  Owner* owner_;
  Socket socket_;
  std::unique_ptr<Secure> secure_;
  std::string peer_;
  std::vector<char> incoming_;
  std::string queued_;
  std::string writing_;  // not empty while a write is under way
  bool open_ = false;
  bool heard_ = false;
  bool closing_ = false;
  bool ended_ = false;
};

std::string to_string(const tcp::endpoint& endpoint);

}  // namespace ghost::net
