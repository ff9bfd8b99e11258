#include "engine/words/alphabet.hpp"

#include <locale>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

constexpr std::string_view default_alphabet = "a-z";
constexpr std::string_view a_to_z = "abcdefghijklmnopqrstuvwxyz";

struct Language {
  std::string_view code;
  std::string_view letters;
  bool capitalises_nouns = false;
};

// Stored tournaments name their alphabet by its code, so no row ever changes.
constexpr std::array languages{Language{"en", a_to_z},
                               Language{"es", "abcdefghijklmnñopqrstuvwxyz"},
                               Language{"fr", a_to_z},
                               Language{"de", "abcdefghijklmnopqrstuvwxyzäöü", true},
                               Language{"pl", "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"},
                               Language{"uk", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"},
                               Language{"ru", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"},
                               Language{"tr", "abcçdefgğhıijklmnoöprsştuüvyz"},
                               Language{"el", "αβγδεζηθικλμνξοπρστυφχψω"},
                               Language{"he", "אבגדהוזחטיכלמנסעפצקרשת"}};

Language language_named(std::string_view name) {
  const auto* const found = std::ranges::find(languages, name, &Language::code);
  if (found != languages.end()) return *found;
  return {name, name == default_alphabet ? a_to_z : name};
}

std::vector<std::string> split_letters(std::string_view letters) {
  const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const std::u8string bytes{letters.begin(), letters.end()};
  std::vector<std::string> split;
  for (std::size_t start = 0; start < bytes.size(); start += split.back().size()) {
    std::mbstate_t state{};
    const int size = utf8.length(state, &bytes[start], bytes.data() + bytes.size(), 1);
    const std::string letter{letters.substr(start, size)};
    // Other ASCII characters separate or mark things in files and in a line bot's lines.
    if (size == 0 || (size == 1 && !is_a_to_z(letter) && !parse_number<int>(letter))) {
      throw InputError{
          fmt::format("{} is not a lower-case letter or a digit; write all the "
                      "letters one after another",
                      quote(letters.substr(start, 1)))};
    }
    if (std::ranges::count(split, letter) > 0) {
      throw InputError{
          fmt::format("{} is neither one of the codes {}, nor a list of different "
                      "letters: it has {} twice",
                      quote(letters), fmt::join(Alphabet::codes(), " "), quote(letter))};
    }
    if (split.size() == max_alphabet_size) {
      throw InputError{fmt::format("an alphabet has at most {} letters", max_alphabet_size)};
    }
    split.push_back(letter);
  }
  if (split.empty()) throw InputError{"an alphabet needs at least one letter"};
  return split;
}

}  // namespace

struct Alphabet::Tables {
  /// What a byte leads to, within a letter: a later step, a letter, or with neither to nothing.
  struct Transition {
    std::uint8_t step = 0;
    char letter = 0;
  };

  explicit Tables(const Language& language)
      : name{language.code},
        all{language.letters},
        letters{split_letters(all)},
        capitalises_nouns{language.capitalises_nouns} {
    for (int index = 0; const std::string_view letter : letters) {
      std::uint8_t step = 0;
      for (const unsigned char byte : letter.substr(0, letter.size() - 1)) {
        if (steps[step][byte].step == 0) {
          steps[step][byte].step = static_cast<std::uint8_t>(steps.size());
          steps.emplace_back();
        }
        step = steps[step][byte].step;
      }
      steps[step][static_cast<unsigned char>(letter.back())].letter = letter_at(index++);
    }
  }

  std::string name;
  std::string all;
  std::vector<std::string> letters;
  std::vector<std::array<Transition, 256>> steps{1};  // a trie of the letters' bytes
  bool capitalises_nouns;
};

Alphabet::Alphabet() : size_{a_to_z.size()}, is_a_to_z_{true} {
  static const Tables tables{language_named(default_alphabet)};
  // It owns nothing, so that copies of the usual alphabet do not contend for a reference count.
  tables_ = {std::shared_ptr<void>{}, &tables};
}

Alphabet::Alphabet(std::string_view name)
    : tables_{std::make_shared<Tables>(language_named(name))},
      size_{static_cast<int>(tables_->letters.size())},
      is_a_to_z_{tables_->all == a_to_z} {}

std::vector<std::string_view> Alphabet::codes() {
  std::vector<std::string_view> codes(languages.size());
  std::ranges::transform(languages, codes.begin(), &Language::code);
  return codes;
}

std::string_view Alphabet::name() const {
  return tables_->name;
}

std::string_view Alphabet::description() const {
  return is_a_to_z_ ? default_alphabet : tables_->all;
}

bool Alphabet::folds() const {
  return name() != default_alphabet;
}

bool Alphabet::has_dotless_i() const {
  return !is_a_to_z_ && encode("ı").has_value();
}

bool Alphabet::capitalises_nouns() const {
  return tables_->capitalises_nouns;
}

std::optional<Sequence> Alphabet::encode(std::string_view text) const {
  if (is_a_to_z_) return spells(text) ? std::optional{Sequence{text}} : std::nullopt;
  Sequence letters;
  std::uint8_t step = 0;
  for (const unsigned char byte : text) {
    const Tables::Transition next = tables_->steps[step][byte];
    step = next.step;
    if (step != 0) continue;
    if (next.letter == 0 || letters.size() == max_word_length) return std::nullopt;
    letters.push_back(next.letter);
  }
  return step == 0 ? std::optional{letters} : std::nullopt;
}

Sequence Alphabet::encode_checked(std::string_view text) const {
  if (const auto letters = encode(text)) return *letters;
  throw InputError{
      fmt::format("{} is not up to {} letters {}", quote(text), max_word_length, description())};
}

std::string_view Alphabet::decode(char letter) const {
  return tables_->letters[letter_index(letter)];
}

std::string Alphabet::decode(std::string_view letters) const {
  std::string text;
  decode_to(text, letters);
  return text;
}

std::string Alphabet::decode(LetterSet letters) const {
  return decode(std::string{letters.begin(), letters.end()});
}

std::vector<std::string> Alphabet::decode(const std::vector<std::string>& words) const {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const std::string& word : words) texts.push_back(decode(word));
  return texts;
}

void Alphabet::decode_to(std::string& text, std::string_view letters) const {
  if (is_a_to_z_) {
    text += letters;
    return;
  }
  for (const char letter : letters) text += decode(letter);
}

bool Alphabet::operator==(const Alphabet& other) const {
  return tables_->all == other.tables_->all;
}

}  // namespace ghost
