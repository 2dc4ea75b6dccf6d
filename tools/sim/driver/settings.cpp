#include "driver/settings.h"

#include "checks/errors.h"
#include "driver/profile.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <numeric>
#include <optional>

namespace offlit::sim::driver {
namespace {

std::optional<std::uint64_t> parse_decimal(std::string_view text) {
  std::uint64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

// As on a real driver, the list ends at the first item that names no GPU.
std::vector<std::size_t> parse_visible(std::string_view list, std::size_t count) {
  std::vector<std::size_t> visible;
  while (!list.empty()) {
    std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
    if (item.substr(0, 4) == "GPU-" || item.substr(0, 4) == "MIG-")
      throw Unsupported("CUDA_VISIBLE_DEVICES names a GPU by UUID; give its index, or unset it");
    const std::optional<std::uint64_t> index = parse_decimal(item);
    if (!index || *index >= count) break;
    if (std::find(visible.begin(), visible.end(), *index) != visible.end()) return {};
    visible.push_back(*index);
  }
  return visible;
}

} // namespace

Settings read_settings() {
  const char *path = std::getenv("OFFLIT_SIM_PROFILE");
  if (path == nullptr || *path == '\0')
    throw BadProfile("OFFLIT_SIM_PROFILE", "not set; set it to the path of a profile, such as "
                                           "tools/sim/profiles/default.toml, or use `offlit sim`");
  Settings settings;
  settings.profile = load_profile(path);
  if (const char *text = std::getenv("OFFLIT_SIM_SEED")) {
    const std::optional<std::uint64_t> seed = parse_decimal(text);
    if (!seed)
      throw BadProfile("OFFLIT_SIM_SEED", '"' + std::string(text) +
                                              "\" is not a decimal number from 0 to " +
                                              std::to_string(UINT64_MAX));
    settings.seed = *seed;
  }
  settings.visible.resize(settings.profile.gpus.size());
  std::iota(settings.visible.begin(), settings.visible.end(), 0);
  if (const char *list = std::getenv("CUDA_VISIBLE_DEVICES"))
    settings.visible = parse_visible(list, settings.profile.gpus.size());
  return settings;
}

} // namespace offlit::sim::driver
