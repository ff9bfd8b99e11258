#include "common/net/program_link.hpp"

#include <csignal>

#include <fcntl.h>

namespace ghost::net {

using boost::system::error_code;

ProgramLink::ProgramLink(boost::asio::io_context& io, process::ProcessSpec spec, Events events)
    : events_{std::move(events)}, input_{io}, output_{io} {
  process::Pipe input = process::make_pipe();
  process::Pipe output = process::make_terminal();
  spec.input = input.reader.get();
  spec.output = output.writer.get();
  program_.emplace(spec);
  connect(std::move(input.writer), std::move(output.reader));
}

ProgramLink::ProgramLink(boost::asio::io_context& io, process::Descriptor socket, Events events)
    : events_{std::move(events)}, input_{io}, output_{io} {
  process::Descriptor copy{fcntl(socket.get(), F_DUPFD_CLOEXEC, 0)};
  connect(std::move(copy), std::move(socket));
}

void ProgramLink::connect(process::Descriptor input, process::Descriptor output) {
  // A write to a program that has ended must fail, not kill us. A child does not inherit a handler.
  std::signal(SIGPIPE, [](int /*signal*/) {});
  input_.assign(input.release());
  input_.non_blocking(true);
  output_.assign(output.release());
}

void ProgramLink::read() {
  const auto received = [this, self = shared_from_this()](error_code error, std::size_t size) {
    if (!output_.is_open()) return;
    if (error) {
      const int status = end_program();
      return events_.on_ended(*this,
                              {.why = process::describe_status(status), .exit_status = status});
    }
    events_.on_bytes(*this, {incoming_.data(), size});
    if (output_.is_open()) read();
  };
  output_.async_read_some(boost::asio::buffer(incoming_), received);
}

void ProgramLink::send(std::string_view bytes) {
  const bool is_waiting_for_room = !queued_.empty();
  queued_ += bytes;
  if (!is_waiting_for_room) flush();
}

void ProgramLink::flush() {
  error_code error;
  queued_.erase(0, input_.write_some(boost::asio::buffer(queued_), error));
  if (error && error != boost::asio::error::would_block) queued_.clear();
  if (queued_.empty()) return;
  input_.async_wait(
      boost::asio::posix::descriptor_base::wait_write,
      [self = shared_from_this()](error_code /*shows in the write*/) { self->flush(); });
}

bool ProgramLink::is_drained() {
  boost::asio::posix::descriptor_base::bytes_readable unread;
  error_code closed;
  input_.io_control(unread, closed);
  return queued_.empty() && unread.get() == 0;
}

void ProgramLink::close() {
  end_program();
}

int ProgramLink::end_program() {
  input_.close();
  const Time deadline = Clock::now() + std::chrono::milliseconds{300};
  const auto status = program_ ? program_->wait_until(deadline) : 0;
  program_.reset();
  output_.close();
  return status.value_or(process::status_stopped_answering);
}

}  // namespace ghost::net
