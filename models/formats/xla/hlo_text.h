#pragma once

#include <QStringList>

#include <vector>

namespace benchlens {

struct HloShape {
    QString type;
    std::vector<double> dimensions;
    QString layout;

    double elementCount() const;
    /// "512x512", or "scalar".
    QString size() const;
    QString text() const { return type + u' ' + size(); }
};

struct HloInstruction {
    std::vector<HloShape> results; ///< several for a tuple
    QString opcode;
    std::vector<HloShape> operands;
    QString attributes; ///< all that follows the operands, with the escapes of an old backend_config removed
    bool isRoot = false;

    /// The value of `name=value` or of JSON's `"name":value`, without its quotes or brackets.
    QString attribute(const QString& name) const;
};

/// The instructions of a fusion's body, or the one of a library call. Lines that make no sense are left out.
std::vector<HloInstruction> parseHlo(const QString& hlo);

} // namespace benchlens
