// The profile reader.
#include "driver/profile.h"
#include "driver/profile_lines.h"

#include <gtest/gtest.h>

namespace offlit::sim::driver {
namespace {

// Five lines.
std::string minimal(const std::string &capability = "7.5") {
  return "cuda_version = \"12.6\"\n[[gpu]]\nname = \"Card\"\ncompute_capability = \"" + capability +
         "\"\nsm_count = 3\n";
}

GpuProfile first_gpu(const std::string &text) { return parse_profile(text, "p.toml").gpus.at(0); }

void expect_error(const std::string &text, const std::string &start) {
  std::string message = "accepted";
  try {
    parse_profile(text, "p.toml");
  } catch (const BadProfile &error) {
    message = error.what();
  }
  EXPECT_EQ(message.substr(0, start.size()), start) << text;
}

TEST(Profiles, TakeDefaultsFromTheCapability) {
  const GpuProfile turing = first_gpu(minimal());
  EXPECT_EQ(turing.max_threads_per_sm, 1024);
  EXPECT_EQ(turing.shared_memory_per_sm, 65536);
  EXPECT_TRUE(turing.managed_memory && !turing.pageable_memory_access);
  EXPECT_EQ(first_gpu(minimal("9.0")).max_blocks_per_sm, 32);
  EXPECT_EQ(first_gpu(minimal("14.2")).max_threads_per_sm, 1536);
}

TEST(Profiles, AllowCommentsCrlfAndAByteOrderMark) {
  const Profile profile = parse_profile("\xEF\xBB\xBF# caf\xC3\xA9\r\n\r\n"
                                        "cuda_version='13.1' # driver\r\n"
                                        "  [[ gpu ]] # first\r\n"
                                        "\tmemory_mib = +1_024\t# small\r\n"
                                        "name = 'A \\ # B'\r\n"
                                        "compute_capability = \"12.0\"\r\n"
                                        "sm_count = 7",
                                        "p.toml");
  EXPECT_EQ(profile.cuda_version, 13010);
  EXPECT_EQ(profile.gpus.at(0).name, "A \\ # B");
  EXPECT_EQ(profile.gpus.at(0).capability, 120);
  EXPECT_EQ(profile.gpus.at(0).memory_mib, 1024);
  EXPECT_EQ(profile.gpus.at(0).sm_count, 7);
}

TEST(Profiles, DecodeEscapes) {
  const auto tables = read_profile_lines(R"(a = "\"\\\t\u0041\u00e9\u20AC\U0001F600")", "p.toml");
  EXPECT_EQ(std::get<std::string>(tables.at(0).entries.at(0).value),
            "\"\\\tA\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
}

TEST(Profiles, NameTheValidKeys) {
  expect_error("sm_count = 3\n" + minimal(),
               "p.toml:1: unknown key sm_count; valid before the first [[gpu]]: description, "
               "cuda_version");
  expect_error(minimal() + "sms = 3", "p.toml:6: unknown key sms; valid in [[gpu]]: name, "
                                      "compute_capability, sm_count, memory_mib");
  expect_error(minimal() + "a.b = 1", "p.toml:6: unknown key a.b");
  expect_error(minimal() + "name = 'B'", "p.toml:6: duplicate key name, first set at p.toml:3");
}

TEST(Profiles, NameWhatIsMissing) {
  expect_error("", "p.toml:1: the key cuda_version is missing");
  expect_error("cuda_version = '12.6'", "p.toml:1: a profile has 1 to 64 [[gpu]] tables");
  expect_error(minimal() + "[[gpu]]\nname = 'B'\ncompute_capability = '8.0'",
               "p.toml:6: the key sm_count is missing");
}

TEST(Profiles, NameTheValidValues) {
  for (const char *value :
       {"0", "-1", "256", "'64'", "64.0", "true", "0x40", "[64]", "6 4", "99999999999999999999"})
    expect_error(minimal() + "registers_per_thread = " + value,
                 "p.toml:6: registers_per_thread must be a decimal integer from 1 to 255");
  for (const char *capability : {"86", "8.", "8.10", "2.0", "sm_86", "08.6", ""})
    expect_error(minimal(capability),
                 R"(p.toml:4: compute_capability must be a string from "3.0")");
  expect_error("cuda_version = 12.6", "p.toml:1: cuda_version must be a string");
  expect_error("description = 1", "p.toml:1: description must be a string");
  expect_error(minimal() + "integrated = True", "p.toml:6: integrated must be true or false");
  expect_error(minimal() + "[[gpu]]\nname = ''", "p.toml:7: name must be a string of 1 to 255");
}

TEST(Profiles, RefuseWhatIsNotInTheSubset) {
  for (const char *line : {"[gpu]", "[[gpus]]", "[[gpu]] x"})
    expect_error(minimal() + line, "p.toml:6: the only valid table header is [[gpu]]");
  for (const char *line : {"name", "name =", "= 1", "name = # nothing"})
    expect_error(minimal() + line, "p.toml:6: expected key = value");
  for (const char *line : {R"(a = "\q")", R"(a = "\u12")", R"(a = "\U00110000")", R"(a = "\)"})
    expect_error(line, "p.toml:1: bad escape");
  expect_error("a = 'open", "p.toml:1: the string has no closing quote");
  expect_error("a = '''long'''", "p.toml:1: expected one string on one line");
  expect_error(minimal() + std::string(70000, '#'), "p.toml:1: a profile is at most 64 KiB");
}

} // namespace
} // namespace offlit::sim::driver
