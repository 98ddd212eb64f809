#pragma once

#include "analysis/events/event.h"
#include "items/charts/chart.h"
#include "items/tables/comparison_table.h"
#include "items/tables/machines_table.h"
#include "items/tables/results_table.h"

namespace benchlens {

/// All there is to say about one selected thing. Every text is plain.
struct Details {
    QString title;
    QString verdict;
    Tone tone = Tone::Plain;
    QStringList paragraphs;
    std::vector<std::pair<QString, QString>> facts;
    QString codeTitle;
    QString code; ///< keeps its lines
    Chart chart;

    /// Ignores an empty value.
    void addFact(const QString& name, const QString& value);
};

/// `title` stands over the values.
Table factsTable(const Details& details, const QString& title);

Details sideDetails(const Side& side);
Details resultDetails(const Results& results, const ResultRow& row, Secrets secrets);
/// What each side is made of, and how it fares.
Details comparisonOverview(const std::vector<ComparisonPtr>& comparisons, const RowFilter& filter);
/// `rows` are those of all sides for the benchmark and metric of `current`.
Details comparisonDetails(const ComparedRow& current, const ComparedRows& rows);
Details findingDetails(const Finding& finding);
Details eventDetails(const Event& event);
Details settingDetails(const Machines& machines, const ConfigurationField& field, Secrets secrets);

/// Its runs, commits and machines. `role` is "Base" or "Other".
void addSideFacts(Details& details, const QString& role, const Side& side);

/// Each commit of its runs once.
QStringList shortCommitsOf(const Side& side);

} // namespace benchlens
