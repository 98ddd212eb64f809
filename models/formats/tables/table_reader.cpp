#include "base/limits.h"
#include "base/text.h"
#include "formats/reader.h"
#include "formats/tables/table_runs.h"
#include "formats/text_lines.h"
#include "formats/unread_kinds.h"

#include <QFileInfo>

namespace benchlens {
namespace {

std::shared_ptr<const TablePreview> previewOf(const PlainTable& table, const TableColumns& columns)
{
    constexpr size_t mostRows = 20;
    TablePreview preview{{columns.all.begin(), columns.all.end()}};
    for (size_t row = 0; row < std::min(table.rowCount(), mostRows); ++row) {
        QStringList& cells = preview.rows.emplace_back();
        for (const TableColumn& column : columns.all)
            cells.append(table.text(row, column.place));
    }
    return std::make_shared<const TablePreview>(std::move(preview));
}

class TableReader : public Reader
{
public:
    QString kind() const override { return "table"; }

    bool recognises(const Evidence& evidence) const override
    {
        return !evidence.isBinary() && evidence.firstKey().empty() && !unreadKindOf(evidence.content());
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override
    {
        const std::string_view text = content.text();
        const std::optional<TableLayout> layout = findTableLayout(text);
        if (!layout)
            return std::nullopt;
        PlainTable table(text, *layout);
        const TableColumns columns = findColumns(table, options.columns);
        RunDrafts drafts;
        std::optional<Problem> problem = problemIn([&] {
            if (!columns.missing.isEmpty())
                throw ReadError(Tr::tr("has no column '%1'; there are: %2")
                                    .arg(columns.missing.front(), listed(table.headers(), 20)));
            requireUtf8(text);
            if (const std::optional<int> cut = table.checkWidths())
                drafts.reading.problems.push_back(cutOffAt(*cut));
            const QString name = QFileInfo(content.path()).baseName();
            addTableRuns(table, columns, name.isEmpty() ? "value" : name, options.timeBasis, drafts);
        });
        if (problem)
            problem->needsColumns = true;
        Reading reading = problem ? Reading{.problems = {*problem}}
                                  : std::move(drafts).finish(table.delimiter() == '\t' ? "TSV" : "CSV");
        for (Run& run : reading.runs)
            run.origin.columns = options.columns;
        reading.preview = previewOf(table, columns);
        reading.role = Reading::Role::Table;
        reading.isForeign =
            options.kind.isEmpty() && columns.missing.size() == options.columns.size() && !columns.arePlainlyResults();
        return reading;
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& tableReader()
{
    static const TableReader reader;
    return reader;
}

} // namespace benchlens
