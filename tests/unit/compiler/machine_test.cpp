// The limits of containers, read from kernel files that are made up here.
#include "compiler/hosts/posix/machine.hpp"

#include <filesystem>
#include <fstream>
#include <string>

#include <doctest/doctest.h>
#include <unistd.h>

namespace cover {
namespace {

struct MadeUpMachine {
  MadeUpMachine() { write("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable:   1000000 kB\n"); }
  ~MadeUpMachine() {
    std::error_code ignored;
    std::filesystem::remove_all(root, ignored);
  }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  }

  std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("cover-machine-" + std::to_string(getpid()));
};

TEST_CASE_FIXTURE(MadeUpMachine, "with no control group, the limit is what is available") {
  CHECK(usable_memory(root) == 1'024'000'000);
}

TEST_CASE_FIXTURE(MadeUpMachine, "a group's path may hold colons") {
  write("proc/self/cgroup", "0::/system.slice/pod.slice:cri-containerd:abc\n");
  write("sys/fs/cgroup/system.slice/pod.slice:cri-containerd:abc/memory.max", "5000000\n");
  write("sys/fs/cgroup/system.slice/pod.slice:cri-containerd:abc/cpu.max", "50000 100000\n");
  CHECK(usable_memory(root) == 5'000'000);
  CHECK(usable_cores(root) == 1);
}

TEST_CASE_FIXTURE(MadeUpMachine, "the list of groups may be long") {
  std::string groups;
  for (int line = 0; line < 30; ++line)
    groups += "7:blkio:/kubepods/" + std::string(200, 'x') + '\n';
  write("proc/self/cgroup", groups + "3:cpuset,memory:/kubepods/pod\n");
  write("sys/fs/cgroup/memory/kubepods/pod/memory.limit_in_bytes", "6000000\n");
  CHECK(usable_memory(root) == 6'000'000);
}

TEST_CASE_FIXTURE(MadeUpMachine, "memory.high counts, in any group above") {
  write("proc/self/cgroup", "0::/user/job\n");
  write("sys/fs/cgroup/user/job/memory.max", "max\n");
  write("sys/fs/cgroup/user/memory.high", "7000000\n");
  CHECK(usable_memory(root) == 7'000'000);
}

}  // namespace
}  // namespace cover
