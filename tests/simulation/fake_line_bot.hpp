// A line bot that plays as `contest` does, knowing nothing but its words and the lines it reads.
#pragma once

#include <map>

#include "bot/session/session.hpp"
#include "engine/strategy/baseline/baselines.hpp"
#include "engine/text/strings.hpp"

namespace ghost::test {

class FakeLineBot final : public net::Link {
 public:
  /// Its answers come to `session` as events of `host`.
  FakeLineBot(std::string_view words, net::Host& host, bot::Session& session)
      : dictionary_{WordList{split(words, "\n")}, 1}, host_{&host}, session_{&session} {}

  void send(std::string_view line) override {
    host_->start(net::Worker::thinking, {[] {},
                                         [this, answer = answer_to(line) + '\n'](net::Time now) {
                                           if (!is_closed_) session_->on_bytes(*this, answer, now);
                                         }});
  }
  std::size_t unsent() const override { return 0; }
  void close() override { is_closed_ = true; }
  std::string peer() const override { return "the program"; }

 private:
  std::string answer_to(std::string_view line) const {
    const std::vector<std::string_view> fields = split(line, " =");
    if (fields[0] == "start") return "ready";
    std::map<std::string_view, std::string> keys{{"opening", "0"}};
    for (std::size_t key = 2; key + 1 < fields.size(); key += 2)
      keys[fields[key]] = fields[key + 1];
    std::string sequence{fields[1] == "-" ? "" : fields[1]};
    MatchTrie words{dictionary_,
                    std::stoi(keys[keys.contains("players_left") ? "players_left" : "players"])};
    for (const std::string_view word : split(keys["ban"], ",")) words.ban(word);

    const Cursor at = words.find(sequence);
    if (fields[0] == "move") {
      if (at.length > std::stoi(keys["opening"]) && deserves_challenge(words, at)) return "!";
      return sequence + contest_letters(words, at).front();
    }
    if (!words.starts_word(at)) return "";
    while (!words.is_word(words.find(sequence)))
      sequence += words.letters(words.find(sequence)).front();
    return sequence;
  }

  Dictionary dictionary_;
  net::Host* host_;
  bot::Session* session_;
  bool is_closed_ = false;
};

}  // namespace ghost::test
