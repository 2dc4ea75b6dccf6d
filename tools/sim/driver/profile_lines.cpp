#include "driver/profile_lines.h"

#include "driver/profile.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>

namespace offlit::sim::driver {
namespace {

std::string_view take(std::string_view &text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view trimmed(std::string_view text) {
  take(text, text.find_first_not_of(" \t\r"));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::string_view without_comment(std::string_view text) {
  return trimmed(text.substr(0, text.find('#')));
}

// Empty for a bad one.
std::string take_escape(std::string_view &text) {
  const std::string_view letter = take(text, 1);
  const std::size_t index = std::string_view("btnfr\"\\").find(letter);
  if (!letter.empty() && index != std::string_view::npos)
    return {std::string_view("\b\t\n\f\r\"\\")[index]};
  if (letter != "u" && letter != "U") return {};
  const std::ptrdiff_t length = letter == "u" ? 4 : 8;
  const std::string digits(take(text, length));
  std::uint32_t number = 0;
  const char *end = std::from_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr;
  if (end - digits.data() != length) return {};
  const char32_t code = number;
  const char32_t *next_code = nullptr;
  std::array<char, 4> bytes{};
  char *next_byte = nullptr;
  std::mbstate_t state{};
  std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic())
      .out(state, &code, &code + 1, next_code, bytes.begin(), bytes.end(), next_byte);
  return {bytes.begin(), next_byte};
}

std::string read_string(std::string_view rest, const std::string &place) {
  const std::string_view quote = take(rest, 1);
  std::string text;
  for (std::string_view next = take(rest, 1); next != quote; next = take(rest, 1)) {
    if (next.empty()) throw BadProfile(place, "the string has no closing quote");
    const std::string meant = next == "\\" && quote == "\"" ? take_escape(rest) : std::string(next);
    if (meant.empty())
      throw BadProfile(place, R"(bad escape; valid ones: \b \t \n \f \r \" \\ \uXXXX \UXXXXXXXX)");
    text += meant;
  }
  if (!without_comment(rest).empty())
    throw BadProfile(place, "expected one string on one line, with only a comment after it");
  return text;
}

Entry::Value read_value(std::string_view text, const std::string &place) {
  if (text.front() == '"' || text.front() == '\'') return read_string(text, place);
  std::string word(without_comment(text.substr(text.front() == '+' ? 1 : 0)));
  if (word == "true" || word == "false") return word == "true";
  word.erase(std::remove(word.begin(), word.end(), '_'), word.end());
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return {};
  return number;
}

void read_line(std::string_view line, const std::string &place, std::vector<Table> &tables) {
  std::string bare(without_comment(line));
  if (bare.empty()) return;
  if (bare.front() == '[') {
    const auto is_blank = [](char each) { return each == ' ' || each == '\t'; };
    bare.erase(std::remove_if(bare.begin(), bare.end(), is_blank), bare.end());
    if (bare != "[[gpu]]") throw BadProfile(place, "the only valid table header is [[gpu]]");
    tables.push_back({place, {}});
    return;
  }
  const std::size_t equals = bare.find('=');
  if (equals == 0 || equals >= bare.size() - 1)
    throw BadProfile(place, "expected key = value, or [[gpu]]");
  const std::string key(trimmed(line.substr(0, equals)));
  if (const Entry *earlier = tables.back().find(key))
    throw BadProfile(place, "duplicate key " + key + ", first set at " + earlier->place);
  tables.back().entries.push_back(
      {place, key, read_value(trimmed(line.substr(equals + 1)), place)});
}

} // namespace

const Entry *Table::find(std::string_view key) const {
  for (const Entry &entry : entries)
    if (entry.key == key) return &entry;
  return nullptr;
}

std::vector<Table> read_profile_lines(std::string_view text, const std::string &file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.substr(0, byte_order_mark.size()) == byte_order_mark) take(text, byte_order_mark.size());
  std::vector<Table> tables{{file + ":1", {}}};
  for (unsigned number = 1; !text.empty(); ++number) {
    read_line(trimmed(take(text, text.find('\n'))), file + ":" + std::to_string(number), tables);
    take(text, 1);
  }
  return tables;
}

} // namespace offlit::sim::driver
