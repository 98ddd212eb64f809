#pragma once

#include "formats/measure.h"
#include "formats/tables/column_roles.h"

namespace benchlens {

/// What the text of a header says, in any case of letters.
struct Header {
    enum class Statistic : std::uint8_t { None, Mean, Median, Deviation };

    explicit Header(const QString& text);

    QString name;  ///< in lower case, and without the unit
    QString words; ///< of the name, with one space between them
    QString unit;
    Statistic statistic = Statistic::None;
    QString quantity; ///< the name without the statistic

    /// The role that the words name outright.
    std::optional<ColumnRole> role() const;
    /// One that they may name, if no other column has it.
    std::optional<ColumnRole> fallbackRole() const;
    /// As "time", "ops/s", "peak memory" and "score" do.
    bool namesMeasurement() const;
    /// A time or a rate: stronger evidence, for a table that was only found in a folder.
    bool namesSpeed() const;
    bool isKnown() const { return role() || namesMeasurement(); }
};

/// A plain time is `wall_time`; other metrics keep their name.
Measure measureOfQuantity(const QString& name, const QString& unit);

} // namespace benchlens
