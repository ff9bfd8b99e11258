#include "server_sim/run/entry_reloader.hpp"

#include "engine/text/strings.hpp"
#include "server_sim/entries/entry_folder.hpp"

namespace ghost::sim {

void EntryReloader::advance(net::Host& host, Time now) {
  for (auto next = leaving_.begin(); next != leaving_.end();) {
    auto& [bot, successor] = *next;
    if (ladder_->lobby().knows(processes_->spec(bot).name)) {
      ++next;
      continue;
    }
    processes_->kill(bot);
    if (successor) {
      replaced_.emplace(bot, processes_->spec(bot));
      watchdog_->replace(bot, std::move(*successor), now);
    }
    next = leaving_.erase(next);
  }
  undo_failed_changes(now);
  if (is_reading_ || !leaving_.empty() || !replaced_.empty() ||
      !std::exchange(is_requested_, false))
    return;
  is_reading_ = true;
  const auto reading = std::make_shared<Reading>();
  for (std::size_t bot = 0; bot < processes_->size(); ++bot) {
    const BotSpec& spec = processes_->spec(bot);
    if (ladder_->lobby().knows(spec.name)) reading->versions.emplace(spec.entry_path, spec.version);
  }
  host.start(net::Worker::thinking, {[this, reading] { read(*reading); },
                                     [this, reading](Time end) { adopt(*reading, end); }});
}

void EntryReloader::undo_failed_changes(Time now) {
  std::erase_if(replaced_, [&](const auto& change) {
    const auto& [bot, earlier] = change;
    if (!watchdog_->is_out(bot)) return !watchdog_->is_awaited(bot);
    log_->warning("{}: its earlier version plays on", earlier.entry);
    watchdog_->replace(bot, earlier, now);
    return true;
  });
}

void EntryReloader::read(Reading& reading) const try {
  for (BotSpec& entry : list_()) {
    reading.present.insert(entry.entry_path);
    const auto known = reading.versions.find(entry.entry_path);
    if (known == reading.versions.end() || known->second != entry_version(entry))
      reading.changed.push_back(std::move(entry));
  }
  prepare_entries(reading.changed, stop_.get_token());
} catch (const std::runtime_error& error) {
  reading.failure = error.what();
}

void EntryReloader::adopt(Reading& reading, Time now) {
  is_reading_ = false;
  if (!reading.failure.empty())
    return log_->error("{}; the earlier entries play on", reading.failure);
  for (std::size_t bot = 0; bot < processes_->size(); ++bot) {
    const std::string& path = processes_->spec(bot).entry_path;
    if (!path.empty() && !reading.present.contains(path)) retire(bot, std::nullopt, now);
  }
  for (BotSpec& entry : reading.changed) {
    const std::size_t place = place_of(entry.entry_path);
    if (is_taken(entry.name, place))
      entry.name = place < processes_->size() ? processes_->spec(place).name : entry.entry;
    if (is_taken(entry.name, place)) entry.problem = "cannot join, as its name is taken";
    if (!entry.problem.empty()) {
      for (const std::string_view line : split(entry.problem, "\n"))
        log_->warning("{}: {}", entry.entry, line);
    } else if (place < processes_->size()) {
      retire(place, std::move(entry), now);
    } else {
      watchdog_->replace(place, std::move(entry), now);
    }
  }
  log_->info("read the entries again: {} new or changed", reading.changed.size());
}

void EntryReloader::retire(std::size_t bot, std::optional<BotSpec> successor, Time now) {
  if (Client* client = watchdog_->release(bot)) ladder_->retire(*client, now);
  leaving_[bot] = std::move(successor);
}

/// Past the last bot if it is new.
std::size_t EntryReloader::place_of(const std::string& entry_path) const {
  std::size_t bot = 0;
  while (bot < processes_->size() && processes_->spec(bot).entry_path != entry_path) ++bot;
  return bot;
}

bool EntryReloader::is_taken(const std::string& name, std::size_t own_place) const {
  const Lobby& lobby = ladder_->lobby();
  return lobby.authenticator().place(name) != own_place &&
         (lobby.knows(name) || lobby.authenticator().needs_token(name));
}

}  // namespace ghost::sim
