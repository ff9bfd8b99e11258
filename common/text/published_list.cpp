#include "common/text/published_list.hpp"

#include <boost/json/stream_parser.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/text/json_text.hpp"
#include "common/text/spelling.hpp"
#include "engine/text/strings.hpp"
#include "engine/word_files/list_headings.hpp"

namespace ghost {
namespace {

namespace json = boost::json;

/// Without the comments or the code fence round it, or a script's `const words =`.
std::string_view without_wrapping(std::string_view text) {
  while (text.starts_with("//") || text.starts_with('#') || text.starts_with("```")) {
    text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  }
  const std::size_t bracket = text.find_first_of("[{\r\n");
  if (bracket != std::string_view::npos && trim(text.substr(0, bracket)).ends_with('=')) {
    text.remove_prefix(bracket);
  }
  return text.substr(0, text.find_last_not_of("`; \r\n") + 1);
}

/// The file's one value, or an array of them if it has one on each line. Nothing for other text.
std::optional<json::value> parse_json_list(const TextFile& file) {
  const std::string_view text = without_wrapping(trim(file.rest()));
  if (!text.starts_with('[') && !text.starts_with('{')) return std::nullopt;
  json::stream_parser parser{{}, {.allow_comments = true, .allow_trailing_commas = true}};
  json::array values;
  for (std::string_view rest = text; !rest.empty(); parser.reset()) {
    boost::system::error_code error;
    rest.remove_prefix(parser.write_some(rest, error));
    if (!error && !parser.done()) parser.finish(error);
    if (!error) {
      values.push_back(parser.release());
      continue;
    }
    // A list of lines may have a title such as "[words]".
    if (!file.name().ends_with(".json") && trim(text.substr(1)).find_first_of("\"[{") != 0) {
      return std::nullopt;
    }
    const auto lines_before = std::count(file.rest().begin(), rest.begin(), '\n');
    throw InputError{file.name(), static_cast<std::size_t>(lines_before + 1),
                     "is not valid JSON: " + error.message()};
  }
  return values.size() == 1 ? std::move(values.front()) : json::value(std::move(values));
}

/// JSON as lines of cells, which are then read as any other list is.
class JsonRows {
 public:
  JsonRows(std::string_view source, const json::value& list, WordColumn column)
      : source_{source}, column_{column} {
    add_list(list);
  }

  std::string text;
  bool has_headings = false;
  std::vector<std::string> lists_taken;  // the keys under which lists were found

 private:
  void add_list(const json::value& list) {
    if (const json::array* items = list.if_array()) {
      for (const json::value& item : *items) add_item(item);
      return;
    }
    const json::object& members = list.as_object();
    const auto is_list = [&](const auto& member) { return holds_list(member, members.size()); };
    const bool has_lists = std::ranges::any_of(members, is_list);
    for (const auto& member : members) {
      if (!has_lists) {
        add_cell(member.key());
        add_cells(member.value());
      } else if (member.value().is_structured()) {
        lists_taken.push_back(quote(member.key()));
        add_list(member.value());
      }
    }
  }

  /// Tells {"words": ["bake", "chill"]} from {"bake": ["to cook"], "chill": ["to cool"]}.
  bool holds_list(const json::key_value_pair& member, std::size_t members) const {
    const json::array* items = member.value().if_array();
    if (items == nullptr) {
      return member.value().is_object() && members < 10 &&
             (member.key() == "data" || heading_kind(member.key()) == Heading::words);
    }
    if (items->empty()) return false;
    const bool wants_keys =
        column_.kind == WordColumn::Kind::numbered && items->front().is_string();
    // A definition has spaces in it, and a length or an initial is no word.
    const auto is_one_word = [](const json::value& item) {
      return item.is_string() && item.get_string().find(' ') == json::string::npos;
    };
    const bool has_words = std::ranges::all_of(*items, is_one_word);
    const bool key_is_no_word =
        member.key().size() < 2 || member.key().find_first_of("0123456789") != json::string::npos;
    return !wants_keys && (items->size() >= members ||
                           (has_words && (members < 10 || (key_is_no_word && members < 100))) ||
                           (members < 10 && heading_kind(member.key()) == Heading::words));
  }

  void add_item(const json::value& item) {
    const json::object* record = item.if_object();
    if (record == nullptr) return add_cells(item);
    if (text.empty()) {
      for (const auto& member : *record) add_cell(fields_.emplace_back(member.key()));
      text += '\n';
      has_headings = true;
    }
    for (const std::string& field : fields_) {
      const json::value* cell = record->if_contains(field);
      add_cell(cell != nullptr ? text_of(*cell) : "");
    }
    // Each record gets a cell for every field of the first, however few it has itself.
    if (text.size() > max_input_bytes) {
      throw InputError{source_, fmt::format("is larger than the limit of {} MiB as a table; keep "
                                            "only the fields with the words and their counts",
                                            max_input_bytes >> 20)};
    }
    text += '\n';
  }

  /// Ends the row.
  void add_cells(const json::value& cells) {
    if (const json::array* items = cells.if_array()) {
      for (const json::value& item : *items) add_cell(text_of(item));
    } else {
      add_cell(text_of(cells));
    }
    text += '\n';
  }

  static std::string text_of(const json::value& cell) {
    if (cell.is_string()) return std::string{cell.get_string()};
    return cell.is_number() ? json_text(cell) : "";
  }

  void add_cell(std::string_view cell) {
    text += '"';
    for (const char c : cell) {
      const char printable = static_cast<unsigned char>(c) < ' ' ? ' ' : c;
      text += c == '"' ? '\'' : printable;
    }
    text += "\",";
  }

  std::string_view source_;
  WordColumn column_;
  std::vector<std::string> fields_;
};

}  // namespace

WordFile read_published_list(TextFile file, ListOptions options) {
  options.speller = spell_entry;
  const std::optional<json::value> list = parse_json_list(file);
  if (!list) return read_word_file(std::move(file), options);

  JsonRows rows{file.name(), *list, options.column};
  options.title_lines = rows.has_headings ? 1 : 0;
  if (options.column.kind == WordColumn::Kind::line) options.column = {};
  WordFile words = read_word_file({file.name(), std::move(rows.text)}, options);
  if (!rows.lists_taken.empty()) {
    words.summary += fmt::format(
        "; took the words from under {}{} (--word-column 1 takes the keys above lists of strings)",
        rows.lists_taken.front(), rows.lists_taken.size() > 1 ? " and other keys" : "");
  }
  return words;
}

}  // namespace ghost
