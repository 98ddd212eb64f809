// Asks for huge pages under every large allocation, simdjson's included. Faults on small pages take a fifth of the time
// that a large file needs, and most distributions give huge ones only on request.

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

#ifndef __SANITIZE_ADDRESS__ // whose own operators find more faults

// NOLINTBEGIN(*-no-malloc): this is the allocator
void* operator new(size_t size)
{
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (!memory)
        throw std::bad_alloc();
    constexpr size_t hugePage = size_t{2} << 20;
    if (void* start = memory; size >= 4 * hugePage && std::align(hugePage, hugePage, start, size))
        madvise(start, size - size % hugePage, MADV_HUGEPAGE);
    return memory;
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept
{
    std::free(memory);
}
// NOLINTEND(*-no-malloc)

#endif
