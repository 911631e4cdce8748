// Linux tells all this through small files. Where they are missing, POSIX's coarser answers stand.
#include "compiler/hosts/cli/frame/machine.hpp"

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
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::uint64_t no_limit = std::numeric_limits<std::uint64_t>::max();

// The start of a file, or nothing if it cannot be read. It allocates no memory.
class KernelFile {
 public:
  explicit KernelFile(const char* path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    size_ = std::max<ssize_t>(read(descriptor, bytes_.data(), bytes_.size()), 0);
    close(descriptor);
  }

  std::string_view text() const { return {bytes_.data(), size_}; }

  // The number that follows the first `label`; `no_limit` for anything else, such as "max".
  std::uint64_t number_after(std::string_view label) const {
    std::uint64_t number = no_limit;
    const std::size_t found = text().find(label);
    if (found == std::string_view::npos) return number;
    const std::size_t start = std::min(text().find_first_not_of(' ', found + label.size()), size_);
    std::from_chars(bytes_.data() + start, bytes_.data() + size_, number);
    return number;
  }

 private:
  std::array<char, 2048> bytes_{};
  std::size_t size_ = 0;
};

// The folders of this process's control group and of those above it, each ending in a slash.
// Version 2 has one tree, whose controller is "", and version 1 has one for each controller.
std::vector<std::string> control_groups(std::string_view controller) {
  static const KernelFile groups("/proc/self/cgroup");
  std::vector<std::string> folders;
  for (const std::string_view line : split_at(groups.text(), '\n')) {
    const std::vector<std::string_view> fields = split_at(line, ':');
    if (fields.size() != 3 || std::ranges::count(split_at(fields[1], ','), controller) == 0)
      continue;
    std::string folder = "/sys/fs/cgroup/" + std::string(controller) + "/";
    folders.push_back(folder);
    for (const std::string_view step : split_at(fields[2], '/')) {
      if (!step.empty()) folders.push_back(folder.append(step).append("/"));
    }
  }
  return folders;
}

std::uint64_t number_in(const std::string& path) {
  return KernelFile(path.c_str()).number_after("");
}

}  // namespace

unsigned usable_cores() {
  std::uint64_t cores = 0;
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  if (cores == 0) cores = std::thread::hardware_concurrency();
  const auto keep_within = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota != no_limit && period != 0) cores = std::min(cores, (quota - 1) / period + 1);
  };
  for (const std::string& folder : control_groups("")) {
    const KernelFile share((folder + "cpu.max").c_str());
    keep_within(share.number_after(""), share.number_after(" "));
  }
  for (const std::string& folder : control_groups("cpu")) {
    keep_within(number_in(folder + "cpu.cfs_quota_us"), number_in(folder + "cpu.cfs_period_us"));
  }
  return static_cast<unsigned>(std::max<std::uint64_t>(cores, 1));
}

std::size_t usable_memory() {
  const std::uint64_t free_kilobytes = KernelFile("/proc/meminfo").number_after("MemAvailable:");
  std::uint64_t bytes = free_kilobytes != no_limit
                            ? free_kilobytes * 1024
                            : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  for (const std::string& folder : control_groups("")) {
    bytes = std::min(bytes, number_in(folder + "memory.max"));
  }
  for (const std::string& folder : control_groups("memory")) {
    bytes = std::min(bytes, number_in(folder + "memory.limit_in_bytes"));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return std::min<std::uint64_t>(bytes, std::numeric_limits<std::size_t>::max());
}

std::size_t resident_memory() {
  // Linux's getrusage would count the parent's memory from before exec.
  const std::uint64_t pages = KernelFile("/proc/self/statm").number_after(" ");
  if (pages != no_limit) return pages * getpagesize();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace cover
