#pragma once

#include <QStringList>

#include <vector>

namespace benchlens {

struct Parameter {
    QString name;
    QString value;
    friend bool operator==(const Parameter&, const Parameter&) = default;
};

/// Where a benchmark stands among those that run the same code on other inputs.
struct FamilyMember {
    QString family;
    std::vector<Parameter> parameters;
    friend bool operator==(const FamilyMember&, const FamilyMember&) = default;
};

/// A reader's rule for a harness that spells parameters in names. It is applied on demand, which spares a long history
/// millions of copies.
using NameParser = FamilyMember (*)(const QString& benchmark);

/// Splits at each `separator` outside brackets: "BM_Map<a/b>/8" has two parts.
QStringList nameParts(const QString& benchmark, QChar separator = u'/');

} // namespace benchlens
