#pragma once

#include <QStringList>

#include <optional>

namespace benchlens {

enum class ColumnRole : std::uint8_t {
    Ignore,
    Benchmark,
    Value,
    Metric,
    Unit,
    Parameter,
    Setting,
    Commit,
    Date,
    Branch,
    Variant,
    Suite,
    Run,
    Samples,
    Note
};

/// As `--columns` takes them, in the order of the enum.
QStringList columnRoleKeys();

/// What the user says of a column: "benchmark=Test", "value:ms=Elapsed", "date:dmy=Day".
struct ColumnChoice {
    ColumnRole role = ColumnRole::Ignore;
    QString detail; ///< a value's unit, or a date's order
    QString header;

    /// Also takes HEADER=ROLE.
    static std::optional<ColumnChoice> parse(const QString& text);
    QString text() const;
};

/// The start of a table, and how its columns were understood.
struct TablePreview {
    std::vector<ColumnChoice> columns;
    QList<QStringList> rows;
};

} // namespace benchlens
