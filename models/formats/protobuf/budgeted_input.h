#pragma once

#include "base/memory_budget.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <string_view>

namespace benchlens {

/// Ends early once the memory budget is spent, which stops a parser.
class BudgetedInput : public google::protobuf::io::ZeroCopyInputStream
{
public:
    explicit BudgetedInput(std::string_view bytes)
        : m_input(bytes.data(), static_cast<int>(bytes.size()), blockSize)
    {
    }

    bool Next(const void** data, int* size) override
    {
        m_wasCut |= !MemoryBudget::allows();
        return !m_wasCut && m_input.Next(data, size);
    }
    void BackUp(int count) override { m_input.BackUp(count); }
    bool Skip(int count) override { return m_input.Skip(count); }
    int64_t ByteCount() const override { return m_input.ByteCount(); }

    /// What was parsed from a part of the input must not pass for the whole.
    void requireWhole() const
    {
        if (m_wasCut)
            MemoryBudget::refuse();
    }

private:
    static constexpr int blockSize = 1 << 16;

    google::protobuf::io::ArrayInputStream m_input;
    bool m_wasCut = false;
};

} // namespace benchlens
