#pragma once

#include "analysis/compare/selection.h"
#include "analysis/tensors/tensor_diff.h"
#include "items/charts/chart.h"
#include "items/pivot/pivot_chart.h"
#include "items/report/report_choices.h"
#include "items/table.h"
#include "query/queries.h"

namespace benchlens {

/// What a report says, without its layout. Every text is plain.
struct Report {
    struct Text {
        enum class Role : std::uint8_t { Heading, Body, Remark, Warning };

        QString text;
        Role role = Role::Body;
    };

    struct Rows {
        Table table;
        std::vector<int> rows;
    };

    struct Figure {
        ChartSource source;
        int mostRows = 20;
        int height = 0; ///< 0: as the chart needs
    };

    struct Section {
        QString title;
        QString summary;
        Tone tone = Tone::Plain;
        std::vector<std::variant<Text, Rows, Figure>> blocks;
        std::vector<Text> findings; ///< for the report's opening, in place of the summary

        /// Ignores an empty text.
        void say(const QString& text, Text::Role role = Text::Role::Body);
        /// The first of the rows, saying so if there are more.
        void list(const Table& table, std::vector<int> rows, size_t most = 50);
        void listAll(const Table& table, size_t most = 50) { list(table, table.allRows(), most); }
        /// Ignores an empty chart.
        void draw(ChartSource source, int mostRows = 20);
        void draw(Chart chart);
    };

    QString title;
    QString subtitle;
    QStringList comment; ///< paragraphs
    std::vector<Section> sections;
    QStringList fittingSections; ///< the keys of all that the input could give
    QStringList faults;          ///< choices that could not be followed
    ReviewPtr review;            ///< of the history, if the report has one
    bool hasComparison = false;
    bool hasHistory = false;
    bool hasTensorDifference = false;
};

struct ReportInput {
    Runs runs;
    std::vector<Side> sides; ///< what is to be compared, of any sort
    std::vector<Problem> problems;
    SharedChoices choices;
    ReportChoices wanted;
    std::optional<Tolerance> tolerance = Tolerance(); ///< without one, what suits each pair of tensors
    bool baseIsReference = false; ///< among tensors; otherwise the second side is, as in `tensor diff`
    Secrets secrets = Secrets::Masked;

    RowFilter compareFilter;
    RowFilter resultsFilter;
    RowFilter historyFilter;
    QString since; ///< these three as the options of `benchlens history` take them
    QString variant;
    QString machine;
    HistoryPtr history; ///< from an earlier report of this input, which spares finding it again
    std::vector<Side> explored;
    PivotQuery pivot;
    PivotLook look;
    std::vector<ChartSource> charts; ///< to add as they are
};

/// Has the sections that fit the input. It does all the analysis: keep it off the GUI thread.
Report reportOf(const ReportInput& input);

} // namespace benchlens
