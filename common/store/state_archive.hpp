// Saves values as bytes and loads them again, from one list of each type's members.
#pragma once

#include <map>
#include <optional>
#include <ranges>
#include <type_traits>

#include "common/store/bytes.hpp"

namespace ghost {

/// Takes integers, enums, pairs, maps, other ranges, and types with `transfer(archive)`, which
/// passes their members to the archive.
class StateArchive {
 public:
  /// For saving.
  StateArchive() = default;
  /// For loading into empty values.
  explicit StateArchive(std::string_view bytes) : reader_{bytes} {}

  void operator()(auto&... values) { (transfer(values), ...); }

  const std::string& saved() const { return saved_; }
  /// Whether all bytes were loaded, and none was missing.
  bool is_loaded() const { return reader_->ok() && reader_->left() == 0; }

 private:
  template <class Value>
  void transfer(Value& value) {
    if constexpr (requires { value.transfer(*this); }) {
      value.transfer(*this);
    } else if constexpr (std::ranges::range<Value>) {
      if constexpr (requires { value.resize(0); }) value.resize(transfer_size(value.size()));
      for (auto& item : value) transfer(item);
    } else if (reader_) {
      value = static_cast<Value>(reader_->number());
    } else {
      put_number(saved_, static_cast<std::uint64_t>(value));
    }
  }

  template <class First, class Second>
  void transfer(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <class Key, class Value>
  void transfer(std::map<Key, Value>& map) {
    auto next = map.begin();
    for (std::size_t left = transfer_size(map.size()); left > 0; --left) {
      Key key = reader_ ? Key{} : next->first;
      transfer(key);
      transfer(reader_ ? map.try_emplace(map.end(), key)->second : next++->second);
    }
  }

  std::size_t transfer_size(std::size_t size) {
    if (reader_) return reader_->number_below(reader_->left());
    put_number(saved_, size);
    return size;
  }

  std::optional<ByteReader> reader_;
  std::string saved_;
};

}  // namespace ghost
