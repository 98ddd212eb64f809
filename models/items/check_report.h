#pragma once

#include "analysis/gate/gate.h"
#include "items/table.h"

#include <span>

namespace benchlens {

/// What any check has to tell a pull request or a CI system.
struct CheckReport {
    enum class Role : std::uint8_t {
        Fails,
        Waits,   ///< for another run
        Notable, ///< it changed, and decided nothing
        Skipped,
        Quiet,
    };

    struct Row {
        Role role = Role::Quiet;
        QString suite;
        QString name; ///< unique within the suite
        QString family;
        QString message;
    };

    CheckOutcome outcome = CheckOutcome::Pass;
    QString headline; ///< follows the outcome, and names the baseline
    QStringList remarks;
    Table table;
    std::vector<Row> rows; ///< those of the table, the worst first
};

/// "Failed".
QString textOf(CheckOutcome outcome);

/// The outcome, the rows that decided it by family, and folded away the other changes. Without a deciding row it is a
/// few lines. It fits one comment on GitHub.
QString checkMarkdown(std::span<const CheckReport> reports);

/// A test case for each row.
QString checkJunit(std::span<const CheckReport> reports);

} // namespace benchlens
