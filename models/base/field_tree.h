#pragma once

#include <QString>

#include <vector>

namespace benchlens {

/// A record of any format, as names and values. Made on demand and not kept with a run.
struct Field {
    enum class Kind : std::uint8_t { Text, Number, Group, List };

    QString name; ///< a list's items have none
    QString value;
    Kind kind = Kind::Group;
    std::vector<Field> children;

    bool isScalar() const { return kind == Kind::Text || kind == Kind::Number; }
    /// The child of that ASCII name, or an empty group, so that look-ups can be chained.
    const Field& operator[](const char* childName) const;
    bool has(const char* childName) const { return !(*this)[childName].name.isEmpty(); }
    /// The value as a number; NaN if it is none.
    double number() const;
};

void maskSecrets(Field& field);

} // namespace benchlens
