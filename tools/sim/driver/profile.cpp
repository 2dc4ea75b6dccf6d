#include "driver/profile.h"

#include "driver/profile_lines.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace offlit::sim::driver {
namespace {

constexpr int kib = 1024;
constexpr std::size_t max_file_size = std::size_t{64} * kib;
constexpr std::size_t max_gpus = 64;
constexpr std::size_t max_name_length = 255;

struct Architecture {
  int capability;
  int max_threads_per_sm;
  int max_blocks_per_sm;
  int shared_kib_per_sm;
  // A typical card's; the other columns are NVIDIA's published limits.
  int memory_gib;
};

constexpr std::array<Architecture, 19> architectures = {{
    {30, 2048, 16, 48, 4},    {37, 2048, 16, 112, 12},   {50, 2048, 32, 64, 4},
    {52, 2048, 32, 96, 8},    {53, 2048, 32, 64, 4},     {60, 2048, 32, 64, 16},
    {61, 2048, 32, 96, 8},    {62, 2048, 32, 64, 8},     {70, 2048, 32, 96, 16},
    {75, 1024, 16, 64, 8},    {80, 2048, 32, 164, 40},   {86, 1536, 16, 100, 12},
    {87, 1536, 16, 164, 32},  {88, 1536, 16, 100, 12},   {89, 1536, 24, 100, 16},
    {90, 2048, 32, 228, 80},  {100, 2048, 32, 228, 180}, {110, 1536, 24, 228, 128},
    {120, 1536, 24, 100, 16},
}};

struct NumberKey {
  std::string_view name;
  int GpuProfile::*field;
  int least;
  int most;
};

constexpr std::array<NumberKey, 7> number_keys = {{
    {"sm_count", &GpuProfile::sm_count, 1, 1024},
    {"memory_mib", &GpuProfile::memory_mib, 1, 1 << 20},
    {"registers_per_thread", &GpuProfile::registers_per_thread, 1, 255},
    {"max_threads_per_sm", &GpuProfile::max_threads_per_sm, 1024, 4096},
    {"max_blocks_per_sm", &GpuProfile::max_blocks_per_sm, 1, 64},
    {"registers_per_sm", &GpuProfile::registers_per_sm, 1 << 15, 1 << 18},
    {"shared_memory_per_sm", &GpuProfile::shared_memory_per_sm, 48 * kib, 1 << 20},
}};

struct FlagKey {
  std::string_view name;
  bool GpuProfile::*field;
};

constexpr std::array<FlagKey, 4> flag_keys = {{
    {"unified_addressing", &GpuProfile::unified_addressing},
    {"managed_memory", &GpuProfile::managed_memory},
    {"pageable_memory_access", &GpuProfile::pageable_memory_access},
    {"integrated", &GpuProfile::integrated},
}};

[[noreturn]] void refuse(const Entry &entry, const std::string &choices) {
  throw BadProfile(entry.place, entry.key + " must be " + choices);
}

void check_keys(const Table &table, const std::vector<std::string_view> &valid,
                const std::string &where) {
  for (const Entry &entry : table.entries) {
    if (std::find(valid.begin(), valid.end(), entry.key) != valid.end()) continue;
    std::string message = "unknown key " + entry.key + "; valid " + where + ":";
    for (const std::string_view key : valid)
      message.append(" ").append(key).append(",");
    message.pop_back();
    throw BadProfile(entry.place, message);
  }
}

const Entry &needed(const Table &table, const std::string &key) {
  const Entry *entry = table.find(key);
  if (entry == nullptr) throw BadProfile(table.place, "the key " + key + " is missing");
  return *entry;
}

std::string read_name(const Entry &entry) {
  const auto *name = std::get_if<std::string>(&entry.value);
  if (name == nullptr || name->empty() || name->size() > max_name_length ||
      std::any_of(name->begin(), name->end(), [](unsigned char byte) { return byte < ' '; }))
    refuse(entry, "a string of 1 to 255 bytes without control characters");
  return *name;
}

// 86 for "8.6".
int read_version(const Entry &entry, int least_major, const std::string &example) {
  constexpr int last_major = 99;
  if (const auto *text = std::get_if<std::string>(&entry.value))
    for (int version = least_major * 10; version / 10 <= last_major; ++version)
      if (*text == std::to_string(version / 10) + "." + std::to_string(version % 10))
        return version;
  refuse(entry, "a string from \"" + std::to_string(least_major) + R"(.0" to "99.9", such as ")" +
                    example + '"');
}

int read_number(const Entry &entry, const NumberKey &key) {
  const auto *number = std::get_if<std::int64_t>(&entry.value);
  if (number == nullptr || *number < key.least || *number > key.most)
    refuse(entry, "a decimal integer from " + std::to_string(key.least) + " to " +
                      std::to_string(key.most));
  return static_cast<int>(*number);
}

bool read_flag(const Entry &entry) {
  const bool *flag = std::get_if<bool>(&entry.value);
  if (flag == nullptr) refuse(entry, "true or false");
  return *flag;
}

// A capability that is not listed takes after the last one before it.
void apply_defaults(GpuProfile &gpu) {
  for (const Architecture &architecture : architectures) {
    if (architecture.capability > gpu.capability) break;
    gpu.max_threads_per_sm = architecture.max_threads_per_sm;
    gpu.max_blocks_per_sm = architecture.max_blocks_per_sm;
    gpu.shared_memory_per_sm = architecture.shared_kib_per_sm * kib;
    gpu.memory_mib = architecture.memory_gib * kib;
  }
}

GpuProfile read_gpu(const Table &table) {
  std::vector<std::string_view> valid = {"name", "compute_capability"};
  for (const NumberKey &key : number_keys)
    valid.push_back(key.name);
  for (const FlagKey &key : flag_keys)
    valid.push_back(key.name);
  check_keys(table, valid, "in [[gpu]]");

  GpuProfile gpu;
  gpu.name = read_name(needed(table, "name"));
  gpu.capability = read_version(needed(table, "compute_capability"), 3, "8.6");
  needed(table, "sm_count");
  apply_defaults(gpu);
  for (const NumberKey &key : number_keys)
    if (const Entry *entry = table.find(key.name)) gpu.*key.field = read_number(*entry, key);
  for (const FlagKey &key : flag_keys)
    if (const Entry *entry = table.find(key.name)) gpu.*key.field = read_flag(*entry);
  return gpu;
}

} // namespace

Profile parse_profile(std::string_view text, const std::string &file) {
  if (text.size() > max_file_size) throw BadProfile(file + ":1", "a profile is at most 64 KiB");
  const std::vector<Table> tables = read_profile_lines(text, file);
  const Table &top = tables.front();
  check_keys(top, {"description", "cuda_version"}, "before the first [[gpu]]");
  const Entry *description = top.find("description");
  if (description != nullptr && !std::holds_alternative<std::string>(description->value))
    refuse(*description, "a string");

  Profile profile;
  const int version = read_version(needed(top, "cuda_version"), 6, "12.6");
  profile.cuda_version = (version / 10 * 1000) + (version % 10 * 10);
  if (tables.size() == 1 || tables.size() > max_gpus + 1)
    throw BadProfile(tables.back().place, "a profile has 1 to 64 [[gpu]] tables");
  for (std::size_t index = 1; index < tables.size(); ++index)
    profile.gpus.push_back(read_gpu(tables[index]));
  return profile;
}

Profile load_profile(const std::string &path) {
  std::string text(max_file_size + 1, '\0');
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::fopen(path.c_str(), "rbe"),
                                                              std::fclose);
  const std::size_t size = file ? std::fread(text.data(), 1, text.size(), file.get()) : 0;
  if (!file || std::ferror(file.get()) != 0) {
    const std::string reason = std::strerror(errno);
    throw BadProfile(path + ":1", "cannot read the file: " + reason);
  }
  text.resize(size);
  return parse_profile(text, path);
}

} // namespace offlit::sim::driver
