#include "server_sim/entries/building.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "common/process/descriptor.hpp"
#include "common/text/duration.hpp"
#include "common/text/shown_text.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::sim {
namespace {

struct BuildOutcome {
  std::optional<int> status;  // none if the time ran out
  std::string output;         // its start, where a compiler's first error is
};

BuildOutcome run_to_end(process::ProcessSpec spec, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t kept_bytes = 3000;
  const process::Pipe pipe = process::make_pipe();
  fcntl(pipe.reader.get(), F_SETFL, O_NONBLOCK);
  spec.output = spec.errors = pipe.writer.get();
  const process::ChildProcess child{spec};
  BuildOutcome outcome;
  for (const auto end = Clock::now() + max_build_time;
       !outcome.status && Clock::now() < end && !stop.stop_requested();) {
    outcome.status = child.wait_until(Clock::now() + std::chrono::milliseconds{10});
    std::array<char, 1 << 16> buffer;
    const std::size_t size =
        std::max<ssize_t>(0, read(pipe.reader.get(), buffer.data(), buffer.size()));
    outcome.output.append(buffer.data(), std::min(size, kept_bytes - outcome.output.size()));
  }
  return outcome;
}

/// Rust is usually installed in a home folder, which the sandbox hides.
std::string rust_toolchain(const std::stop_token& stop) {
  const auto [status, output] =
      run_to_end({.command = {"/bin/sh", "-c", "rustc --print sysroot"}, .folder = "/"}, stop);
  return status == 0 && !process::is_in_system(trim(output)) ? std::string{trim(output)} : "";
}

}  // namespace

void build_entry(process::ShellCommand build, process::Confinement confinement,
                 const std::stop_token& stop) {
  constexpr std::size_t memory_for_compilers = std::size_t{2} << 30;
  if (confinement.memory_limit > 0)
    confinement.memory_limit = std::max(confinement.memory_limit, memory_for_compilers);
  const bool uses_rust = std::ranges::any_of(split(build.text, " ;&"), [](std::string_view word) {
    return word == "rustc" || word == "cargo";
  });
  if (uses_rust && confinement.uses_sandbox) build.toolchain = rust_toolchain(stop);
  const auto [status, output] = run_to_end(process::confine(build, confinement), stop);
  if (status == 0) return;
  const std::string hidden = confinement.uses_sandbox ? process::explain_hidden(build, output) : "";
  throw InputError{fmt::format(
      "its build {}\n{}{}",
      status ? process::describe_status(*status) : "took over " + format_duration(max_build_time),
      shown_lines(output, output.size() + 1000), hidden.starts_with("The sandbox") ? hidden : "")};
}

}  // namespace ghost::sim
