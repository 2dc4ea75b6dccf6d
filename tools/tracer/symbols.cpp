#include "symbols.h"

#include <cstdint>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace offlit::tracer {
namespace {

struct Image {
  const char *start;
  std::size_t size;

  // Null unless all of them lie in the file.
  template <class Item>
  [[nodiscard]] const Item *items(std::size_t offset, std::size_t count) const {
    const bool fits = offset <= size && count <= (size - offset) / sizeof(Item);
    return fits ? reinterpret_cast<const Item *>(start + offset) : nullptr;
  }
};

const char *find_in_table(const Image &image, const Elf64_Shdr &table, const Elf64_Shdr &strings,
                          std::uintptr_t value) {
  const std::size_t count = table.sh_size / sizeof(Elf64_Sym);
  const auto *symbols = image.items<Elf64_Sym>(table.sh_offset, count);
  const auto *names = image.items<char>(strings.sh_offset, strings.sh_size);
  if (symbols == nullptr || names == nullptr) return "";
  for (const Elf64_Sym *symbol = symbols; symbol != symbols + count; ++symbol)
    if (symbol->st_value == value && symbol->st_size != 0 && symbol->st_name < strings.sh_size &&
        std::memchr(names + symbol->st_name, 0, strings.sh_size - symbol->st_name) != nullptr)
      return names + symbol->st_name;
  return "";
}

const char *find(const Image &image, std::uintptr_t value) {
  const auto *header = image.items<Elf64_Ehdr>(0, 1);
  if (header == nullptr) return "";
  const auto *sections = image.items<Elf64_Shdr>(header->e_shoff, header->e_shnum);
  if (sections == nullptr) return "";
  for (const Elf64_Shdr *section = sections; section != sections + header->e_shnum; ++section)
    if (section->sh_type == SHT_SYMTAB && section->sh_link < header->e_shnum)
      return find_in_table(image, *section, sections[section->sh_link], value);
  return "";
}

} // namespace

Symbol::Symbol(const void *address) {
  Dl_info exported;
  link_map *object = nullptr;
  if (dladdr1(address, &exported, reinterpret_cast<void **>(&object), RTLD_DL_LINKMAP) == 0) return;
  const char *path = object->l_name[0] == '\0' ? "/proc/self/exe" : object->l_name;
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  struct stat status{};
  fstat(descriptor, &status);
  void *file = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (file == MAP_FAILED) return;
  file_ = static_cast<char *>(file);
  size_ = status.st_size;
  name_ = find({file_, size_}, reinterpret_cast<std::uintptr_t>(address) - object->l_addr);
}

Symbol::~Symbol() {
  if (file_ != nullptr) munmap(file_, size_);
}

} // namespace offlit::tracer
