// Linux tells all this through small files. Where they are missing, POSIX's coarser answers stand.
#include "compiler/hosts/posix/machine.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

// Hands `take` the pieces of a file, or none if it cannot be read. It allocates no memory.
template <class Take>
void read_kernel_file(const char* path, Take take) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  std::array<char, 2048> piece;
  for (ssize_t size = 0; (size = read(descriptor, piece.data(), piece.size())) > 0;) {
    take(std::string_view(piece.data(), size));
  }
  close(descriptor);
}

std::string kernel_text(const std::string& path) {
  std::string text;
  read_kernel_file(path.c_str(), [&](std::string_view piece) { text += piece; });
  return text;
}

// The number that follows the first `label`; `no_limit` for anything else, such as "max".
std::uint64_t number_after(std::string_view label, std::string_view text) {
  std::uint64_t number = no_limit;
  const std::size_t found = text.find(label);
  if (found == std::string_view::npos) return number;
  text.remove_prefix(std::min(text.find_first_not_of(' ', found + label.size()), text.size()));
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::uint64_t number_in(const std::string& path) { return number_after("", kernel_text(path)); }

struct ControlGroup {
  std::string folder;  // ending in a slash
  bool is_version_2 = false;
};

// This process's control group and those above it. Version 2 has one tree, and version 1 has one
// for each controller. A line is ID:CONTROLLERS:PATH, and the path may hold colons of its own.
std::vector<ControlGroup> control_groups(const std::string& root, std::string_view controller) {
  const std::string lines = kernel_text(root + "/proc/self/cgroup");
  std::vector<ControlGroup> groups;
  for (const std::string_view line : split_at(lines, '\n')) {
    const std::vector<std::string_view> fields = split_at(line, ':');
    if (fields.size() < 3) continue;
    const bool is_version_2 = fields[1].empty();
    if (!is_version_2 && std::ranges::count(split_at(fields[1], ','), controller) == 0) continue;
    std::string folder = root + "/sys/fs/cgroup/";
    if (!is_version_2) folder.append(controller).append("/");
    groups.push_back({folder, is_version_2});
    for (const std::string_view step :
         split_at(line.substr(fields[0].size() + fields[1].size() + 2), '/')) {
      if (!step.empty()) groups.push_back({folder.append(step).append("/"), is_version_2});
    }
  }
  return groups;
}

// These count what is mapped, whether or not it is ever used.
std::uint64_t mappable_memory() {
  std::uint64_t bytes = no_limit;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

}  // namespace

unsigned usable_cores(const std::string& root) {
  std::uint64_t cores = 0;
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  if (cores == 0) cores = std::thread::hardware_concurrency();
  const auto keep_within = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota != no_limit && period != 0) cores = std::min(cores, (quota - 1) / period + 1);
  };
  for (const auto& [folder, is_version_2] : control_groups(root, "cpu")) {
    if (is_version_2) {
      const std::string share = kernel_text(folder + "cpu.max");
      keep_within(number_after("", share), number_after(" ", share));
    } else {
      keep_within(number_in(folder + "cpu.cfs_quota_us"), number_in(folder + "cpu.cfs_period_us"));
    }
  }
  return static_cast<unsigned>(std::max<std::uint64_t>(cores, 1));
}

std::size_t usable_memory(const std::string& root) {
  const std::uint64_t free_kilobytes =
      number_after("MemAvailable:", kernel_text(root + "/proc/meminfo"));
  std::uint64_t bytes = free_kilobytes != no_limit
                            ? free_kilobytes * 1024
                            : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  for (const auto& [folder, is_version_2] : control_groups(root, "memory")) {
    bytes = std::min(bytes, is_version_2 ? std::min(number_in(folder + "memory.max"),
                                                    number_in(folder + "memory.high"))
                                         : number_in(folder + "memory.limit_in_bytes"));
  }
  return std::min<std::uint64_t>(
      {bytes, mappable_memory(), std::numeric_limits<std::size_t>::max()});
}

unsigned most_threads() {
  constexpr std::uint64_t heap = 64 << 20;  // that glibc's malloc maps for each thread
  std::size_t stack = 0;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &stack);
  pthread_attr_destroy(&attributes);
  return static_cast<unsigned>(std::min<std::uint64_t>(1 + mappable_memory() / 5 / (stack + heap),
                                                       std::numeric_limits<unsigned>::max()));
}

std::size_t resident_memory() {
  // Linux's getrusage would count the parent's memory from before exec.
  std::uint64_t pages = no_limit;
  read_kernel_file("/proc/self/statm",
                   [&](std::string_view text) { pages = number_after(" ", text); });
  if (pages != no_limit) return pages * getpagesize();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace cover
