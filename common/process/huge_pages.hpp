// For a short command, whose time would go on the faults of its first small pages.
#pragma once

#include <cstdint>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace ghost::process {

/// Has the next 32 MiB of the heap come in pages of 2 MiB, where the system allows that. Call it
/// before any other thread starts.
inline void use_huge_pages() {
  constexpr int bytes = 32 << 20;
  constexpr int largest_block = 8 << 20;
  char* const start = static_cast<char*>(sbrk(0));
  // NOLINTBEGIN(concurrency-mt-unsafe)
  mallopt(M_MMAP_THRESHOLD, largest_block);
  mallopt(M_TOP_PAD, bytes);
  // NOLINTEND(concurrency-mt-unsafe)
  void* volatile const grows_heap = std::malloc(largest_block / 2);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
  std::free(grows_heap);
}

}  // namespace ghost::process
