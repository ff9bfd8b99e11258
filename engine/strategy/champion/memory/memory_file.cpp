// A Memory as text: a heading with the version, a line of numbers for each entry, and a last line.

#include <fmt/format.h>

#include "engine/strategy/champion/memory/memory.hpp"
#include "engine/text/strings.hpp"

namespace ghost::champion {
namespace {

constexpr std::string_view heading = "ghost champion memory";
/// Version 1's sets of letters end at the 26th. Version 3 adds the line of differences, and the
/// last two numbers of a profile.
constexpr int file_version = 3;
constexpr std::string_view last_line = "end";
constexpr std::string_view remedy = "start afresh without this file";

class LineWriter {
 public:
  LineWriter(std::string& text, std::string_view kind) : text_{&text} { text.append(kind); }

  template <class Number>
  void number(Number value, Number /*most*/, Number /*least*/ = {}) {
    std::array<char, 32> digits{' '};
    text_->append(digits.begin(), std::to_chars(digits.begin() + 1, digits.end(), value).ptr);
  }
  static int version() { return file_version; }
  void finish() { text_->push_back('\n'); }

 private:
  std::string* text_;
};

class LineReader {
 public:
  LineReader(const TextFile& file, int version, std::string_view line)
      : file_{&file}, version_{version}, fields_{split(line, " \t")} {}

  int version() const { return version_; }
  std::string_view kind() const { return fields_.front(); }

  template <class Number>
  void number(Number& value, Number most, Number least = {}) {
    const auto read =
        next_ < fields_.size() ? parse_number<Number>(fields_[next_++]) : std::nullopt;
    if (!read || !(least <= *read && *read <= most)) throw damaged();
    value = *read;
  }
  void finish() const {
    if (next_ != fields_.size()) throw damaged();
  }
  InputError damaged() const {
    return file_->error(fmt::format("this line is damaged; {}", remedy));
  }

 private:
  const TextFile* file_;
  int version_;
  std::vector<std::string_view> fields_;
  std::size_t next_ = 1;
};

// Each entry's fields are listed once, for a LineWriter and a LineReader alike.

template <class Small>
void transfer_small(auto& line, Small& value, unsigned most) {
  auto number = static_cast<unsigned>(value);
  line.number(number, most);
  value = static_cast<Small>(number);
}

void transfer(auto& line, Rate& rate) {
  line.number(rate.trials, 1000.0F);
  line.number(rate.hits, rate.trials);
  rate.trials = std::max(rate.trials, 1.0F);
}

void transfer(auto& line, Profile& profile) {
  for (float& belief : profile.styles) line.number(belief, 1.0F);
  for (float& belief : profile.vocabularies) line.number(belief, 1.0F);
  for (Rate* rate : {&profile.misses_words, &profile.misses_bluffs, &profile.bluffs,
                     &profile.names_no_word, &profile.novel_words}) {
    transfer(line, *rate);
  }
  transfer_small(line, profile.likeliest_style, style_count - 1);
  transfer_small(line, profile.streak, 1000);
  transfer_small(line, profile.streak_needed, 1000);
  transfer_small(line, profile.choices, UINT16_MAX);
  if (line.version() >= 3) {
    line.number(profile.rationality, Profile::most_rationality, -Profile::most_rationality);
    line.number(profile.surplus, Profile::most_surplus, Profile::least_surplus);
  }
  profile.update_model();
}

void transfer(auto& line, LetterSet& letters) {
  std::uint64_t bits = letters.bits();
  line.number(bits, UINT64_MAX);
  letters = LetterSet{bits};
}

void transfer(auto& line, LetterCounts& counts) {
  LetterSet letters = counts.letters();
  transfer(line, letters);
  LetterCounts transferred;
  for (const char letter : letters) {
    int count = counts[letter];
    line.number(count, LetterCounts::max_total - transferred.total());
    transferred.add(letter, count);
  }
  counts = transferred;
}

void transfer(auto& line, MoveHistory& history) {
  transfer(line, history.played);
  transfer_small(line, history.turns, UINT16_MAX);
  transfer_small(line, history.challenges, 100);
  transfer_small(line, history.named_it, 1);
  transfer_small(line, history.named_no_word, 1);
}

void transfer(auto& line, SeenSequence& seen_sequence) {
  transfer(line, seen_sequence.onward);
  transfer_small(line, seen_sequence.visits, UINT16_MAX);
  transfer_small(line, seen_sequence.guess_percent, 100);
  transfer_small(line, seen_sequence.ruling, static_cast<unsigned>(Ruling::refused));
}

template <class Entry>
void write_all(std::string& text, std::string_view kind, const BoundedCache<Entry>& cache) {
  cache.for_each([&](std::uint64_t key, Entry entry) {
    LineWriter line{text, kind};
    line.number(key, UINT64_MAX);
    transfer(line, entry);
    line.finish();
  });
}

template <class Entry>
void read_one(LineReader& line, BoundedCache<Entry>& cache) {
  std::uint64_t key = 0;
  line.number(key, UINT64_MAX);
  cache.make_room();
  transfer(line, cache.obtain(key));
}

void write_rate(std::string& text, std::string_view kind, Rate rate) {
  LineWriter line{text, kind};
  transfer(line, rate);
  line.finish();
}

int read_version(TextFile& file) {
  const std::string_view first = file.next_filled_line().value_or("");
  if (!first.starts_with(heading)) {
    throw InputError{
        file.name(),
        "is not a champion's memory; name a file that `ghost-bot play --memory` has saved"};
  }
  const std::string_view found = trim(first.substr(heading.size()));
  const std::optional<int> version = parse_number<int>(found);
  if (version && *version >= 1 && *version <= file_version) return *version;
  throw file.error(fmt::format("this memory has version {}, and this program reads 1 to {}; {}",
                               quote(found), file_version, remedy));
}

}  // namespace

std::string Memory::text() const {
  std::string text = fmt::format("{} {}\n", heading, file_version);
  write_rate(text, "refusals", refusals_);
  write_rate(text, "differences", differences_);
  write_all(text, "profile", profiles_);
  write_all(text, "note", histories_);
  write_all(text, "footprint", seen_sequences_);
  return text.append(last_line) + '\n';
}

/// A word that we lacked leaves guesses of its other forms.
bool Memory::has_seen_a_difference() const {
  bool has_guess = false;
  seen_sequences_.for_each([&](std::uint64_t /*key*/, const SeenSequence& seen) {
    has_guess = has_guess || seen.guess_percent > 0;
  });
  return has_guess || refusals_.hits > 0;
}

Memory Memory::read(TextFile& file) {
  const int version = read_version(file);
  Memory memory;
  while (const auto text = file.next_filled_line()) {
    if (*text == last_line) {
      if (version < 3 && memory.has_seen_a_difference()) memory.differences_.count(true);
      return memory;
    }
    LineReader line{file, version, *text};
    if (line.kind() == "refusals") {
      transfer(line, memory.refusals_);
    } else if (line.kind() == "differences") {
      transfer(line, memory.differences_);
    } else if (line.kind() == "profile") {
      read_one(line, memory.profiles_);
    } else if (line.kind() == "note") {
      read_one(line, memory.histories_);
    } else if (line.kind() == "footprint") {
      read_one(line, memory.seen_sequences_);
    } else {
      throw line.damaged();
    }
    line.finish();
  }
  throw file.error(fmt::format("the memory is cut short here; {}", remedy));
}

}  // namespace ghost::champion
