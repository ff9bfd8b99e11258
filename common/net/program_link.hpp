// A Link to another program: to a child's standard input and from its output, or over a socket.
#pragma once

#include <array>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include "common/net/link.hpp"
#include "common/process/child_process.hpp"
#include "common/process/descriptor.hpp"

namespace ghost::net {

/// It stays alive until the program has ended or the link is closed. A child ends with it.
class ProgramLink final : public Link, public std::enable_shared_from_this<ProgramLink> {
 public:
  struct Events {
    std::function<void(Link&, std::string_view)> on_bytes;
    std::function<void(Link&, const Disconnection&)> on_ended;
  };

  ProgramLink(boost::asio::io_context& io, process::ProcessSpec spec, Events events);
  ProgramLink(boost::asio::io_context& io, process::Descriptor socket, Events events);
  void read();

  void send(std::string_view bytes) override;
  std::size_t unsent() const override { return queued_.size(); }
  bool is_drained() override;
  /// Blocks for a moment, in which the program can see the end of its input and exit by itself.
  void close() override;
  std::string peer() const override { return "the program"; }

 private:
  void connect(process::Descriptor input, process::Descriptor output);
  void flush();
  int end_program();

  Events events_;
  boost::asio::posix::stream_descriptor input_;
  boost::asio::posix::stream_descriptor output_;
  std::optional<process::ChildProcess> program_;
  std::array<char, 4096> incoming_{};
  std::string queued_;
};

}  // namespace ghost::net
