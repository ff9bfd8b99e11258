#include "engine/processor.hpp"

#include <stdexcept>

namespace ghost {

void require_supported_processor() {
#ifdef __POPCNT__
  __builtin_cpu_init();  // the library may be called from a static constructor
  if (__builtin_cpu_supports("popcnt")) return;
  throw std::runtime_error{
      "this processor has no POPCNT instruction; give a virtual machine a newer one (in QEMU, "
      "-cpu host or -cpu max), or build ghost with -DGHOST_POPCNT=OFF"};
#endif
}

}  // namespace ghost
