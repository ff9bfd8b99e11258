// Whether memory stays flat under full load. The argument is the minutes to run: 10 by default.
#include <thread>

#include "tests/support/measuring.hpp"

namespace ghost::test {
namespace {

void soak(int minutes) {
  Process generator{
      command(fmt::format("ghost-sim load --listen :0 --json --concurrency 1024 --mix "
                          "move=9500,challenge=499,cipher=1 --duration {}s",
                          60 * minutes + 5))};
  const Process bot{command("ghost-bot play --server " + generator.await_log("listening on "))};
  const auto memory_after = [&](int tenths) {
    std::this_thread::sleep_for(std::chrono::seconds{6 * minutes * tenths});
    return std::pair{status_kib(bot, "VmRSS:") / 1024, status_kib(generator, "VmRSS:") / 1024};
  };
  const auto [bot_early, generator_early] = memory_after(1);
  const auto [bot_late, generator_late] = memory_after(9);
  const auto report = json_of(generator.finish());
  show(fmt::format("Requests answered in {} min at full load", minutes),
       number_at(report, "/answered") / 1e6, "million");
  show("  the bot's memory after a tenth of the time", bot_early, "MiB");
  show_at_most("    and at the end", bot_late / bot_early, 1.05, "times");
  show("  the generator's", generator_early, "MiB");
  show_at_most("    and at the end", generator_late / generator_early, 1.05, "times");
}

}  // namespace
}  // namespace ghost::test

int main(int argc, char** argv) {
  return ghost::test::run_benchmark([&] { ghost::test::soak(argc > 1 ? std::stoi(argv[1]) : 10); });
}
