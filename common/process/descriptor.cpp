#include "common/process/descriptor.hpp"

#include <array>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <termios.h>
#include <unistd.h>

namespace ghost::process {
namespace {

void require_success(bool succeeded) {
  if (!succeeded) throw std::system_error{errno, std::generic_category(), "cannot start a bot"};
}

}  // namespace

Descriptor::Descriptor(int number) : number_{number} {
  require_success(number >= 0);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  require_success(pipe2(ends.data(), O_CLOEXEC) == 0);
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Pipe make_socket_pair() {
  std::array<int, 2> ends{};
  require_success(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Pipe make_terminal() {
  constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
  Descriptor reader{posix_openpt(flags)};
  require_success(unlockpt(reader.get()) == 0);
  Descriptor writer{ioctl(reader.get(), TIOCGPTPEER, flags)};
  termios mode{};
  require_success(tcgetattr(writer.get(), &mode) == 0);
  cfmakeraw(&mode);
  require_success(tcsetattr(writer.get(), TCSANOW, &mode) == 0);
  return {std::move(reader), std::move(writer)};
}

Descriptor make_sealed_file(std::string_view content) {
  Descriptor file{memfd_create("ghost", MFD_CLOEXEC | MFD_ALLOW_SEALING)};
  require_success(pwrite(file.get(), content.data(), content.size(), 0) == std::ssize(content));
  require_success(fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) == 0);
  return file;
}

}  // namespace ghost::process
