#pragma once

#include <QString>

#include <cstddef>
#include <new>

namespace benchlens {

/// Bounds what this thread allocates while it reads one file, in whatever format: two bytes of a file can be two
/// hundred in memory, and compression multiplies that by a thousand. Without a budget on the thread, the functions do
/// nothing.
class MemoryBudget
{
public:
    struct Exceeded : std::bad_alloc {
        std::ptrdiff_t limit = 0;
    };

    explicit MemoryBudget(size_t storedSize);
    ~MemoryBudget();
    MemoryBudget(const MemoryBudget&) = delete;
    MemoryBudget& operator=(const MemoryBudget&) = delete;

    static bool isActive() { return current != nullptr; }
    static std::ptrdiff_t used() { return current ? current->m_used : 0; }

    /// The allocator calls this for `new` and `delete`.
    static void count(std::ptrdiff_t bytes)
    {
        if (current)
            current->m_used += bytes;
    }

    /// Qt's texts bypass the allocator, so code that keeps many of them counts them.
    static void count(const QString& text) { count(text.isNull() ? 0 : 32 + 2 * text.capacity()); }

    static bool allows(size_t more = 0)
    {
        return !current || current->m_used + static_cast<std::ptrdiff_t>(more) <= current->m_limit;
    }

    /// Throws Exceeded. The allocator cannot, since neither QHash nor protobuf survives an exception from it.
    static void require(size_t more = 0)
    {
        if (!allows(more))
            refuse();
    }

    [[noreturn]] static void refuse();

private:
    static constinit inline thread_local MemoryBudget* current = nullptr;
    MemoryBudget* m_outer;
    std::ptrdiff_t m_limit;
    std::ptrdiff_t m_used = 0;
};

} // namespace benchlens
