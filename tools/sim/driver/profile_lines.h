// Splits a profile into its `key = value` lines. The runner has checked that the file is TOML; the
// library still reads it, as it also runs without the runner and on a bundle's far machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace offlit::sim::driver {

struct Entry {
  // The monostate is any other value, which the profile refuses with what the key does take.
  using Value = std::variant<std::monostate, std::string, std::int64_t, bool>;

  // FILE:LINE
  std::string place;
  std::string key;
  Value value;
};

struct Table {
  std::string place;
  std::vector<Entry> entries;

  [[nodiscard]] const Entry *find(std::string_view key) const;
};

// The top level, and then each [[gpu]] table. Throws BadProfile.
std::vector<Table> read_profile_lines(std::string_view text, const std::string &file);

} // namespace offlit::sim::driver
