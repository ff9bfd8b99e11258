// Writes numbers as protobuf's varints, and reads them from bytes that may be damaged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ghost {

inline void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

/// After any error, it returns zeros and `ok()` is false.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_{bytes} {}

  bool ok() const { return ok_; }
  std::size_t left() const { return rest_.size(); }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
    expect(false);
    return 0;
  }

  std::uint64_t number_below(std::uint64_t limit) {
    const std::uint64_t read = number();
    return expect(read < limit) ? read : 0;
  }

  std::string_view bytes(std::size_t size) {
    if (!expect(size <= rest_.size())) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  bool expect(bool condition) {
    if (!condition) rest_ = {};
    ok_ = ok_ && condition;
    return condition;
  }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace ghost
