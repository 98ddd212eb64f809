#pragma once

#include "base/field_tree.h"

#include <complex>
#include <memory>
#include <span>
#include <string_view>

namespace benchlens {

/// How an element lies in memory.
struct ElementType {
    enum class Kind : std::uint8_t { Bool, Signed, Unsigned, Float, Complex, String, Object, Unknown };
    enum class Specials : std::uint8_t {
        Ieee,
        AllOnesIsNan,   ///< and there is no infinity
        MinusZeroIsNan, ///< likewise
        None,           ///< every pattern is a finite number
    };

    Kind kind = Kind::Unknown;
    int bits = 0; ///< of each part, for a complex number
    int mantissaBits = 0;
    int exponentBias = 0;
    Specials specials = Specials::Ieee;

    int size() const { return (kind == Kind::Complex ? 2 : 1) * ((bits + 7) / 8); }
    bool isNumeric() const { return kind <= Kind::Complex; }
    bool hasElements() const { return kind <= Kind::String; }
    bool isFloating() const { return mantissaBits > 0; }
    bool fitsDouble() const { return kind == Kind::Float || (kind != Kind::Complex && bits < 64); }
};

/// Holds any numeric element exactly, 64-bit integers too.
using Element = std::complex<long double>;

using Shape = std::vector<qint64>;

/// Elements are decoded when asked for, since a tiny file can describe a huge tensor.
struct Tensor {
    QString dtype;
    ElementType type;
    Shape shape;
    qint64 count = 1;
    qint64 storedCount = 0; ///< the last stored element fills the rest; with none, all are zero or empty
    std::string_view bytes; ///< little-endian, row by row
    std::vector<std::string_view> strings;
    Field objects;                     ///< resource handles or variants
    std::shared_ptr<const void> owner; ///< of what the views point into

    Element elementAt(qint64 index) const;
    std::string_view stringAt(qint64 index) const;
    /// The elements from `first` on, of a type that fits a double.
    void read(qint64 first, std::span<double> values) const;
};

using TensorPtr = std::shared_ptr<const Tensor>;

/// "[2, 3]", for a shape or a position.
QString shapeText(const Shape& shape);

/// The index along each axis of the element with that flat index.
Shape positionOf(qint64 index, const Shape& shape);

} // namespace benchlens
