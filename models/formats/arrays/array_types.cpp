#include "formats/arrays/array_types.h"

#include "base/text.h"
#include "formats/content.h"

#include <algorithm>
#include <array>

namespace benchlens {

const ArrayType* arrayTypeCalled(const char* ArrayType::* naming, const QString& name)
{
    using enum ElementType::Kind;
    static constexpr auto types = std::to_array<ArrayType>({
        {"bool", "b1", "BOOL", {Bool, 8}},
        {"int8", "i1", "I8", {Signed, 8}},
        {"int16", "i2", "I16", {Signed, 16}},
        {"int32", "i4", "I32", {Signed, 32}},
        {"int64", "i8", "I64", {Signed, 64}},
        {"uint8", "u1", "U8", {Unsigned, 8}},
        {"uint16", "u2", "U16", {Unsigned, 16}},
        {"uint32", "u4", "U32", {Unsigned, 32}},
        {"uint64", "u8", "U64", {Unsigned, 64}},
        {"float8_e5m2", "", "F8_E5M2", {Float, 8, 2, 15}},
        {"float8_e4m3fn", "", "F8_E4M3", {Float, 8, 3, 7, ElementType::Specials::AllOnesIsNan}},
        {"bfloat16", "", "BF16", {Float, 16, 7, 127}},
        {"float16", "f2", "F16", {Float, 16, 10, 15}},
        {"float32", "f4", "F32", {Float, 32, 23, 127}},
        {"float64", "f8", "F64", {Float, 64, 52, 1023}},
        {"complex64", "c8", "C64", {Complex, 32, 23, 127}},
        {"complex128", "c16", "", {Complex, 64, 52, 1023}},
    });
    const auto found = std::ranges::find_if(types, [&](const ArrayType& type) { return name == type.*naming; });
    return found == types.end() || name.isEmpty() ? nullptr : &*found;
}

Tensor arrayOf(const ArrayType& type, Shape shape, std::string_view bytes)
{
    // An axis of size 0 must not hide that the others overflow.
    double room = type.element.size();
    for (const qint64 size : shape)
        room *= size < 0 ? HUGE_VAL : static_cast<double>(std::max<qint64>(1, size));
    if (room > 0x1p53 || shape.size() > 254)
        throw ReadError(Tr::tr("the shape is impossible"));
    const qint64 needed = std::ranges::count(shape, 0) > 0 ? 0 : static_cast<qint64>(room);
    if (needed != std::ssize(bytes))
        throw ReadError(Tr::tr("the shape %1 needs %2 bytes, and there are %3")
                            .arg(shapeText(shape), asText(needed), asText(bytes.size())));
    const qint64 count = needed / type.element.size();
    return {type.dtype, type.element, std::move(shape), count, count, bytes};
}

Tensor unreadArray(const QString& dtype)
{
    return {.dtype = elidedMiddle(dtype, 40), .type = {ElementType::Kind::Unknown}};
}

} // namespace benchlens
