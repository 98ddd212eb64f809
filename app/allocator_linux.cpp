// The program's `new` and `delete`, which protobuf and simdjson use too. They keep the reading threads' budgets, and
// ask for huge pages under every large allocation: faults on small pages take a fifth of the time that a large file
// needs, and most distributions give huge ones only on request.

#include "base/memory_budget.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace {

void count(void* memory, int sign)
{
    if (benchlens::MemoryBudget::isActive())
        benchlens::MemoryBudget::count(sign * static_cast<std::ptrdiff_t>(malloc_usable_size(memory)));
}

} // namespace

#ifdef __SANITIZE_ADDRESS__ // whose own operators find more faults, and call these

extern "C" void __sanitizer_malloc_hook(void* memory, size_t /*size*/)
{
    count(memory, 1);
}

extern "C" void __sanitizer_free_hook(void* memory)
{
    count(memory, -1);
}

#else

// NOLINTBEGIN(*-no-malloc): this is the allocator
void* operator new(size_t size)
{
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (!memory)
        throw std::bad_alloc();
    count(memory, 1);
    constexpr size_t hugePage = size_t{2} << 20;
    if (void* start = memory; size >= 4 * hugePage && std::align(hugePage, hugePage, start, size))
        madvise(start, size - size % hugePage, MADV_HUGEPAGE);
    return memory;
}

void operator delete(void* memory) noexcept
{
    count(memory, -1);
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept
{
    operator delete(memory);
}
// NOLINTEND(*-no-malloc)

#endif
