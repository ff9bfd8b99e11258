#include "server_sim/launch/bot_processes.hpp"

#include <unistd.h>

#include "common/net/crypto.hpp"
#include "common/text/duration.hpp"
#include "proto/limits.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

std::string our_bot_program() {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("ghost-bot");
  if (std::filesystem::exists(program)) return program;
  throw std::runtime_error{
      fmt::format("{} is missing; it belongs beside ghost-sim", program.string())};
}

}  // namespace

BotProcesses::BotProcesses(std::vector<BotSpec> specs, LaunchSettings launch, const cli::Log& log)
    : launch_{std::move(launch)}, log_{&log} {
  if (!launch_.appends_to_logs) cli::set_earlier_logs_aside(launch_.programs.logs, log);
  if (std::ranges::any_of(specs, &BotSpec::has_referees_words)) {
    referees_words_ = process::make_sealed_file(launch_.referees_words->text());
  }
  for (BotSpec& spec : specs) replace(size(), std::move(spec));
}

void BotProcesses::replace(std::size_t bot, BotSpec spec) {
  Bot& slot = bot < size() ? bots_[bot] : bots_.emplace_back();
  slot.process.reset();
  slot.spec = std::move(spec);
  slot.token = net::random_secret();
  // Our own bots write only well-behaved lines, and a person needs the terminal.
  const std::string& logs = launch_.programs.logs;
  if (slot.spec.strategy.empty() || (!logs.empty() && !slot.spec.is_at_terminal())) {
    slot.output.emplace(slot.spec.name, *log_, logs);
  }
  if (slot.spec.is_browser()) slot.page = process::make_socket_pair();
  if (slot.spec.problem.empty()) start(bot);
}

void BotProcesses::invite(std::size_t bot, Authenticator& authenticator) const {
  using Naming = Authenticator::Naming;
  authenticator.invite({spec(bot).name, bots_[bot].token},
                       spec(bot).may_rename ? Naming::suggested : Naming::assigned, bot);
}

Authenticator BotProcesses::authenticator() const {
  Authenticator authenticator;
  for (std::size_t bot = 0; bot < size(); ++bot) invite(bot, authenticator);
  return authenticator;
}

net::Duration BotProcesses::start_time(std::size_t bot) const {
  if (launch_.programs.start_time > 0s) return launch_.programs.start_time;
  if (!spec(bot).is_line_bot && spec(bot).entry.empty()) return proto::ready_time;
  // They all start at once, and share the processors.
  return 20s + size() / 100 * 10s;
}

std::optional<std::string> BotProcesses::ending(std::size_t bot) const {
  const auto& process = bots_[bot].process;
  const auto status = process ? process->status() : std::nullopt;
  return status ? std::optional{process::describe_status(*status)} : std::nullopt;
}

std::optional<std::string> BotProcesses::start_failure(std::size_t bot,
                                                       net::Duration waited) const {
  if (!spec(bot).problem.empty()) return spec(bot).problem;
  if (const auto how = ending(bot)) return *how + " before it could play";
  if (waited < start_time(bot)) return std::nullopt;
  return fmt::format(
      fmt::runtime(
          spec(bot).is_line_bot
              ? "did not answer the line 'start', or did not flush its output, within {} (see "
                "--start-time)"
              : "did not log in to $GHOST_SERVER and send Ready within {} (see --start-time)"),
      format_duration(start_time(bot)));
}

void BotProcesses::require_start(net::Duration waited) const {
  for (std::size_t bot = 0; bot < size(); ++bot) {
    if (const auto why = start_failure(bot, waited))
      throw std::runtime_error{fmt::format("{} {}", spec(bot).name, *why)};
  }
}

bool BotProcesses::report_any_ending() {
  for (std::size_t bot = 0; bot < size(); ++bot) {
    if (const auto how = ending(bot)) {
      report(bot, *how);
      return true;
    }
  }
  return false;
}

std::string BotProcesses::last_output(std::size_t bot) {
  const std::string tail = bots_[bot].output ? bots_[bot].output->tail() : "";
  const std::string hidden =
      spec(bot).confinement.uses_sandbox ? process::explain_hidden(spec(bot).command, tail) : "";
  return hidden.empty() ? tail : tail + '\n' + hidden;
}

std::vector<BotLog> BotProcesses::logs() {
  std::vector<BotLog> all;
  for (Bot& bot : bots_) {
    if (bot.output && bot.spec.strategy.empty())
      all.push_back({bot.spec.name, bot.output->excerpt()});
  }
  return all;
}

void BotProcesses::report(std::size_t bot, std::string_view what) {
  if (bots_[bot].output) bots_[bot].output->note(what);
  log_->warning("{} {}", spec(bot).name, what.substr(0, what.find('\n')));
}

void BotProcesses::rename(std::size_t bot, const std::string& name) {
  if (std::exchange(bots_[bot].spec.name, name) != name && bots_[bot].output)
    bots_[bot].output->rename(name);
}

void BotProcesses::start(std::size_t bot) {
  auto& [spec, token, output, child, page] = bots_[bot];
  process::ProcessSpec process =
      spec.uses_our_program()
          ? run_our_program(spec)
          : process::confine(spec.command, spec.confinement, {.server_port = launch_.server.port});
  process.environment.insert(
      process.environment.end(),
      {"GHOST_SERVER=" + launch_.server.to_string(), "GHOST_NAME=" + spec.name,
       "GHOST_TOKEN=" + token, "GHOST_INVITATION"});
  process.errors = output ? output->descriptor() : STDERR_FILENO;
  if (output) process.output = process.errors;
  if (spec.is_at_terminal()) process.input = STDIN_FILENO;
  if (spec.is_browser()) process.input = page.reader.get();
  child.emplace(process);
}

void BotProcesses::wind_down(std::chrono::milliseconds time) const {
  const auto await_all = [this](std::chrono::milliseconds longest) {
    const net::Time deadline = net::Clock::now() + longest;
    for (const Bot& bot : bots_) {
      if (bot.process) bot.process->wait_until(deadline);
    }
  };
  await_all(100ms);
  for (const Bot& bot : bots_) {
    if (bot.process) bot.process->terminate();
  }
  await_all(time);
}

process::ProcessSpec BotProcesses::run_our_program(const BotSpec& bot) const {
  process::ProcessSpec spec{.command = {our_bot_program(), "play"}, .folder = bot.command.folder};
  if (bot.is_line_bot) spec.supervision.emplace();
  const auto add = [&](std::string_view flag, const auto& value) {
    spec.command.push_back(fmt::format("--{}={}", flag, value));
  };
  const auto add_if = [&](bool is_wanted, const char* flag) {
    if (is_wanted) spec.command.emplace_back(flag);
  };
  if (bot.is_line_bot) {
    const process::Confinement& confinement = bot.confinement;
    spec.command.emplace_back("--managed");
    add("line-bot", bot.command.text);
    add_if(confinement.uses_sandbox, "--sandbox");
    for (const std::string& path : bot.command.own_paths) add("own-path", path);
    if (confinement.memory_limit > 0)
      add("memory-limit", fmt::format("{}B", confinement.memory_limit));
    if (confinement.disk_limit > 0) add("disk-limit", fmt::format("{}B", confinement.disk_limit));
  } else {
    const KnownShare known = bot.known_share(launch_.seed);
    if (bot.is_browser()) {
      add("browser", cli::to_string(bot.coaching));
    } else {
      add("strategy", bot.strategy);
      add("delay", format_duration(bot.delay));
    }
    add_if(bot.is_person(), "--managed");
    add("knows", known.share);
    add("knows-seed", known.seed);
    add_if(log_->format() == cli::LogFormat::json, "--log-format=json");
  }
  add("log-level", log_->level() == cli::Level::debug ? "debug" : "error");
  if (!bot.words.empty()) add("words", std::filesystem::absolute(bot.words).string());
  if (bot.has_referees_words) {
    spec.extra = referees_words_.get();
    add("words", fmt::format("/proc/self/fd/{}", process::ProcessSpec::extra_number));
    add("word-column", "line");
    add("title-lines", 0);
  }
  if (!bot.memory.empty()) add("recall", std::filesystem::absolute(bot.memory).string());
  add("alphabet", bot.alphabet.name());
  add_if(launch_.once, "--once");
  add_if(bot.keeps_names, "--keep-names");
  add_if(launch_.busy_poll, "--busy-poll");
  return spec;
}

}  // namespace ghost::sim
