// File descriptors that close themselves, and the kinds that a child process is given.
#pragma once

#include <string_view>
#include <utility>

namespace ghost::process {

class Descriptor {
 public:
  Descriptor() = default;
  /// Takes what a system call returned. Throws std::system_error if that is a failure.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_{other.release()} {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

 private:
  int number_ = -1;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe();
/// Both of its ends can be read and written.
Pipe make_socket_pair();
/// A pseudo-terminal that passes bytes unchanged. Programs flush each line that they write to one.
Pipe make_terminal();
/// A file in memory that nobody can change, and that is gone with its last descriptor.
Descriptor make_sealed_file(std::string_view content);

}  // namespace ghost::process
