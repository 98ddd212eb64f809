#include "base/memory_budget.h"

#include <utility>

namespace benchlens {

MemoryBudget::MemoryBudget(size_t storedSize)
    : m_outer(std::exchange(current, this))
    , m_limit((std::ptrdiff_t{256} << 20) + 20 * static_cast<std::ptrdiff_t>(storedSize))
{
}

MemoryBudget::~MemoryBudget()
{
    current = m_outer;
}

void MemoryBudget::refuse()
{
    Exceeded exceeded;
    exceeded.limit = current->m_limit;
    throw Exceeded(exceeded);
}

} // namespace benchlens
