#pragma once

#include "analysis/compare/selection.h"
#include "analysis/tensors/tensor_diff.h"
#include "items/charts/chart.h"
#include "items/table.h"
#include "query/queries.h"

namespace benchlens {

/// What a report says, apart from how it is set. Every text is plain.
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
    };

    struct Section {
        QString title;
        QString summary;
        Tone tone = Tone::Plain;
        std::vector<std::variant<Text, Rows, Figure>> blocks;

        /// Passes over an empty text.
        void say(const QString& text, Text::Role role = Text::Role::Body);
        /// The first of the rows, saying so if there are more.
        void list(const Table& table, std::vector<int> rows, size_t most = 50);
        /// Passes over an empty chart.
        void draw(ChartSource source, int mostRows = 20);
        void draw(Chart chart);
    };

    QString title;
    QString subtitle;
    std::vector<Section> sections;
    bool hasComparison = false;
    bool hasHistory = false;
    bool hasTensorDifference = false;
};

struct ReportInput {
    Runs runs;
    std::vector<Side> sides; ///< what is to be compared, of any sort
    std::vector<Problem> problems;
    SharedChoices choices;
    RowFilter filter;
    Tolerance tolerance;
    Secrets secrets = Secrets::Masked;
    QString title;
};

/// Has the sections that fit the input. It does all the analysis: keep it off the GUI thread.
Report reportOf(const ReportInput& input);

} // namespace benchlens
