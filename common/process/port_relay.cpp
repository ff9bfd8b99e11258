#include "common/process/port_relay.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/nsfs.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/process/descriptor.hpp"

namespace ghost::process {
namespace {

/// A bot needs one, and another while it replaces that.
constexpr int max_relayed_connections = 4;

int use_address(const auto& call, int socket, in_addr_t host, std::uint16_t port) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(host)}};
  return call(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

/// A process cannot come back from another's namespaces. So a child that shares our descriptors
/// goes there, and makes the socket.
Descriptor socket_in_network_of(pid_t inside) {
  const Descriptor network{
      open(fmt::format("/proc/{}/ns/net", inside).c_str(), O_RDONLY | O_CLOEXEC)};
  const Descriptor owner{ioctl(network.get(), NS_GET_USERNS)};
  const auto child = static_cast<pid_t>(syscall(SYS_clone, CLONE_FILES | SIGCHLD, 0, 0, 0, 0));
  if (child == 0) {
    setns(owner.get(), CLONE_NEWUSER);  // which fails harmlessly if it is our own
    const bool is_there = setns(network.get(), CLONE_NEWNET) == 0;
    _exit(is_there ? std::max(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), 0) : 0);
  }
  int status = 0;
  if (child > 0) waitpid(child, &status, 0);
  return Descriptor{WEXITSTATUS(status) > 0 ? WEXITSTATUS(status) : -1};
}

void copy_until_closed(int from, int to) {
  const int on = 1;
  setsockopt(to, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  std::array<char, 1 << 16> buffer;
  for (ssize_t size = 0; (size = read(from, buffer.data(), buffer.size())) > 0;) {
    if (send(to, buffer.data(), size, MSG_NOSIGNAL) != size) break;
  }
  shutdown(to, SHUT_WR);
}

[[noreturn]] void relay_connections(int listener, std::uint16_t port) {
  while (true) {
    const Descriptor inner{accept(listener, nullptr, nullptr)};
    const Descriptor outer{socket(AF_INET, SOCK_STREAM, 0)};
    if (use_address(connect, outer.get(), INADDR_LOOPBACK, port) != 0) continue;
    const std::jthread outward{copy_until_closed, inner.get(), outer.get()};
    copy_until_closed(outer.get(), inner.get());
    shutdown(inner.get(), SHUT_RD);
  }
}

}  // namespace

void relay_port(pid_t inside, std::uint16_t port) {
  // The sandbox's loopback may not be up yet, but it has no other address.
  const int listener = socket_in_network_of(inside).release();
  if (use_address(bind, listener, INADDR_ANY, port) != 0 || listen(listener, SOMAXCONN) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot listen in the sandbox"};
  }
  for (int thread = 0; thread < max_relayed_connections; ++thread) {
    std::thread{relay_connections, listener, port}.detach();
  }
}

}  // namespace ghost::process
