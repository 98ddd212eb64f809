#include "analysis/tensors/tensor_numbers.h"

#include "results/units.h"

namespace benchlens {

bool TensorNumbers::isComplex() const
{
    return tensor->type.kind == ElementType::Kind::Complex ||
           (subtracted && subtracted->type.kind == ElementType::Kind::Complex);
}

double TensorNumbers::at(qint64 index) const
{
    Element value = tensor->elementAt(index);
    if (subtracted) {
        const Element other = subtracted->elementAt(index);
        value = areEqual(value, other) ? Element() : value - other;
    }
    return isNan(value) ? notANumber : static_cast<double>(isComplex() ? sizeOf(value) : value.real());
}

void TensorNumbers::read(qint64 first, std::span<double> values) const
{
    if (!tensor->type.fitsDouble() || (subtracted && !subtracted->type.fitsDouble())) {
        std::ranges::generate(values, [&] { return at(first++); });
        return;
    }
    tensor->read(first, values);
    if (!subtracted)
        return;
    std::array<double, tensorBlockSize> others{};
    subtracted->read(first, std::span(others).first(values.size()));
    for (size_t i = 0; i < values.size(); ++i)
        values[i] = areEqual(values[i], others[i]) ? 0 : values[i] - others[i];
}

} // namespace benchlens
