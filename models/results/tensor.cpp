#include "results/tensor.h"

#include "base/text.h"
#include "results/units.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <cmath>

namespace benchlens {
namespace {

using Kind = ElementType::Kind;

double smallFloat(const ElementType& type, unsigned pattern)
{
    const unsigned signBit = 1U << (type.bits - 1);
    const unsigned one = 1U << type.mantissaBits;
    const unsigned size = pattern & (signBit - 1);
    const double sign = pattern & signBit ? -1 : 1;
    if (type.specials == ElementType::Specials::Ieee && size >= signBit - one)
        return size == signBit - one ? sign * HUGE_VAL : notANumber;
    if ((type.specials == ElementType::Specials::AllOnesIsNan && size == signBit - 1) ||
        (type.specials == ElementType::Specials::MinusZeroIsNan && pattern == signBit))
        return notANumber;
    const int exponent = static_cast<int>(size / one);
    return sign * std::ldexp(size % one + (exponent > 0 ? one : 0),
                             std::max(1, exponent) - type.exponentBias - type.mantissaBits);
}

/// It takes a whole byte, whose upper bits mean nothing.
int smallInteger(const ElementType& type, int byte)
{
    const int topBit = 1 << (type.bits - 1);
    return (byte & (topBit - 1)) + (byte & topBit) * (type.kind == Kind::Signed ? -1 : 1);
}

template <class Stored, class Number>
void convert(const char* bytes, std::span<Number> values, const auto& decode)
{
    for (size_t i = 0; i < values.size(); ++i)
        values[i] = static_cast<Number>(decode(qFromLittleEndian<Stored>(bytes + i * sizeof(Stored))));
}

template <class Signed, class Number>
void convertIntegers(const ElementType& type, const char* bytes, std::span<Number> values)
{
    if (type.kind == Kind::Signed)
        convert<Signed>(bytes, values, std::identity());
    else
        convert<std::make_unsigned_t<Signed>>(bytes, values, std::identity());
}

template <class Number>
void decodeNumbers(const ElementType& type, const char* bytes, std::span<Number> values)
{
    const auto asSmallFloat = [&](unsigned pattern) { return smallFloat(type, pattern); };
    if (type.kind == Kind::Bool)
        return convert<quint8>(bytes, values, [](quint8 byte) { return byte != 0; });
    switch (type.bits) {
    case 2:
    case 4:
        return type.isFloating() ? convert<quint8>(bytes, values, asSmallFloat)
                                 : convert<quint8>(bytes, values, [&](int byte) { return smallInteger(type, byte); });
    case 8:
        return type.isFloating() ? convert<quint8>(bytes, values, asSmallFloat)
                                 : convertIntegers<qint8>(type, bytes, values);
    case 16:
        return type.isFloating() ? convert<quint16>(bytes, values, asSmallFloat)
                                 : convertIntegers<qint16>(type, bytes, values);
    case 32:
        return type.isFloating() ? convert<float>(bytes, values, std::identity())
                                 : convertIntegers<qint32>(type, bytes, values);
    default:
        return type.isFloating() ? convert<double>(bytes, values, std::identity())
                                 : convertIntegers<qint64>(type, bytes, values);
    }
}

} // namespace

Element Tensor::elementAt(qint64 index) const
{
    std::array<long double, 2> parts{};
    if (storedCount > 0)
        decodeNumbers(type, bytes.data() + std::min(index, storedCount - 1) * type.size(),
                      std::span(parts).first(type.kind == Kind::Complex ? 2 : 1));
    return {parts[0], parts[1]};
}

std::string_view Tensor::stringAt(qint64 index) const
{
    return storedCount > 0 ? strings[std::min(index, storedCount - 1)] : std::string_view();
}

void Tensor::read(qint64 first, std::span<double> values) const
{
    const qint64 stored = std::clamp<qint64>(storedCount - first, 0, std::ssize(values));
    if (stored > 0)
        decodeNumbers(type, bytes.data() + first * type.size(), values.first(stored));
    if (stored < std::ssize(values))
        std::ranges::fill(values.subspan(stored), static_cast<double>(elementAt(storedCount).real()));
}

QString shapeText(const Shape& shape)
{
    QStringList sizes;
    for (const qint64 size : shape)
        sizes.append(asText(size));
    return u'[' + sizes.join(", ") + u']';
}

Shape positionOf(qint64 index, const Shape& shape)
{
    Shape position(shape.size());
    for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
        position[axis] = index % shape[axis];
    return position;
}

} // namespace benchlens
