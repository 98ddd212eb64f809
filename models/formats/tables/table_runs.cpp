#include "formats/tables/table_runs.h"

#include "base/text.h"
#include "formats/content.h"
#include "formats/google/parameters.h"
#include "formats/run_facts.h"
#include "formats/tables/cells.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <unordered_map>
#include <unordered_set>

namespace benchlens {
namespace {

using Statistic = Header::Statistic;

/// A column of values, or the columns of one summary.
struct ValueSource {
    const TableColumn* values;
    const TableColumn* mean = nullptr; ///< beside a median
    const TableColumn* deviation = nullptr;
    QString name;
    QString unit;
    bool keepsHeader = false; ///< as its metric's name
};

const TableColumn* statisticBeside(const TableColumn& own, Statistic wanted, std::span<const TableColumn* const> all)
{
    const auto found = std::ranges::find_if(all, [&](const TableColumn* each) {
        return each->meaning.statistic == wanted && each->meaning.quantity == own.meaning.quantity &&
               (each->meaning.unit == own.meaning.unit || each->meaning.unit.isEmpty());
    });
    return found == all.end() ? nullptr : *found;
}

QString unitOf(const TableColumn& column)
{
    return column.detail.isEmpty() ? column.meaning.unit : column.detail;
}

/// The first is a benchmark's primary metric, so the columns that say what they are come first.
std::vector<ValueSource> valueSourcesOf(const TableColumns& columns)
{
    std::vector<const TableColumn*> all = columns.with(ColumnRole::Value);
    std::ranges::stable_sort(all, {}, [](const TableColumn* each) {
        const Statistic statistic = each->meaning.statistic;
        return statistic == Statistic::Median     ? 0
               : statistic == Statistic::Mean     ? 1
               : each->meaning.namesMeasurement() ? 2
                                                  : 3;
    });
    std::vector<ValueSource> sources;
    QSet<const TableColumn*> taken;
    for (const TableColumn* column : all) {
        if (taken.contains(column))
            continue;
        const Statistic statistic = column->meaning.statistic;
        ValueSource source{column, nullptr, nullptr, column->meaning.name, unitOf(*column)};
        if (statistic == Statistic::Median || statistic == Statistic::Mean) {
            source.name = column->meaning.quantity;
            source.mean = statistic == Statistic::Median ? statisticBeside(*column, Statistic::Mean, all) : nullptr;
            source.deviation = statisticBeside(*column, Statistic::Deviation, all);
            taken.unite({source.mean, source.deviation});
        }
        // Two columns are samples of one metric only if they are numbered, as run1 and run2 are.
        const auto isNamesake = [&](const ValueSource& other) {
            return measureOfQuantity(other.name, other.unit).metric ==
                   measureOfQuantity(source.name, source.unit).metric;
        };
        source.keepsHeader =
            !column->header.isEmpty() && !isDigit(column->header.back()) && std::ranges::any_of(sources, isNamesake);
        sources.push_back(source);
    }
    return sources;
}

/// Where no column says which run a row is of: the rows so far that their times group into one.
struct InferredRun {
    std::string key;
    std::unordered_set<std::string> benchmarks;
    std::string lastBenchmark;
    double lastTime = -HUGE_VAL;
};

class TableRuns
{
public:
    TableRuns(const PlainTable& table, const TableColumns& columns, const TimeBasis& basis, RunDrafts& drafts)
        : m_table(table)
        , m_columns(columns)
        , m_basis(basis)
        , m_drafts(drafts)
        , m_sources(valueSourcesOf(columns))
        , m_runColumns(columns.ofRun())
        , m_nameColumns(columns.with(ColumnRole::Benchmark))
        , m_parameterColumns(columns.with(ColumnRole::Parameter))
        , m_noteColumns(columns.with(ColumnRole::Note))
        , m_date(columns.first(ColumnRole::Date))
        , m_metric(columns.first(ColumnRole::Metric))
        , m_unit(columns.first(ColumnRole::Unit))
        , m_count(columns.first(ColumnRole::Samples))
        , m_mark(table.delimiter())
        , m_order(m_date ? m_date->detail : QString())
    {
    }

    void add(const QString& fileName)
    {
        learnNumberAndDateFormats();
        m_seriesName = isHistory()                                                ? fileName
                       : m_sources.size() > 1 || m_sources.front().name.isEmpty() ? "table"
                                                                                  : m_sources.front().name;
        for (m_row = 0; m_row < m_table.rowCount(); ++m_row) {
            try {
                addRow();
            } catch (ReadError& error) {
                error.place = {.line = m_table.lineOf(m_row)};
                throw;
            }
        }
        for (RunDraft& draft : m_drafts.all())
            draft.run.origin.declaresTimeUnit = !m_lacksTimeUnit;
    }

private:
    std::string_view cell(const TableColumn* column) const { return column ? m_table.cell(m_row, column->place) : ""; }
    QString text(const TableColumn* column) const { return column ? m_table.text(m_row, column->place) : QString(); }

    void learnNumberAndDateFormats()
    {
        const std::vector<const TableColumn*> values = m_columns.with(ColumnRole::Value);
        std::string_view lastDate;
        for (m_row = 0; m_row < m_table.rowCount(); ++m_row) {
            for (const TableColumn* column : values) {
                if (const std::optional<NumberCell> number = splitNumber(cell(column)))
                    m_mark.learnFrom(number->digits);
            }
            if (std::exchange(lastDate, cell(m_date)) != cell(m_date))
                m_order.learnFrom(text(m_date));
        }
    }

    /// Whether the rows span several commits or dates. A series without a name is then called after the file. A single
    /// run's is not, since it must match the series in a file of another name.
    bool isHistory() const
    {
        const TableColumn* along = m_columns.first(ColumnRole::Commit) ? m_columns.first(ColumnRole::Commit) : m_date;
        return along && m_table.cell(0, along->place) != m_table.cell(m_table.rowCount() - 1, along->place);
    }

    std::optional<double> date()
    {
        if (std::exchange(m_lastDateCell, cell(m_date)) != cell(m_date))
            m_lastDate =
                isBlankCell(cell(m_date)) ? std::nullopt : std::optional(m_order.valueOf(text(m_date), m_date->header));
        return m_lastDate;
    }

    void describeRun(Run& run)
    {
        static const QHash<QString, QString> keys = {{"host", "host.name"},       {"hostname", "host.name"},
                                                     {"machine", "machine.name"}, {"cpu", "cpu.model"},
                                                     {"cpu model", "cpu.model"},  {"os", "platform.system"}};
        const auto textOf = [this](ColumnRole role) { return text(m_columns.first(role)); };
        run.suite = Name(textOf(ColumnRole::Suite));
        run.commit.id = textOf(ColumnRole::Commit);
        run.commit.branch = branchName(textOf(ColumnRole::Branch));
        QStringList variant = {textOf(ColumnRole::Variant)};
        for (const TableColumn* column : m_columns.with(ColumnRole::Setting)) {
            if (column->namesVariant)
                variant.append(text(column));
            if (!takeCommitFact(column->header, text(column), run.commit))
                run.configuration.setIfGiven(keys.value(column->meaning.words, "context." + column->header.toLower()),
                                             text(column));
        }
        run.configuration.setIfGiven(variantKey, joinedCaption(variant));
        run.origin.topName = textOf(ColumnRole::Run).section(u'/', -1);
        if (date() && !m_columns.first(ColumnRole::Commit) && isHistory()) // the day stands for a commit
            run.origin.topName = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(*date()), QTimeZone::utc())
                                     .toString("yyyy-MM-dd hh:mm:ss")
                                     .remove(" 00:00:00");
        run.origin.part = joinedCaption({shortCommit(run.commit.id), run.origin.topName, run.variant()});
    }

    /// In a log where each row has its own time and no commit, a run goes on until a benchmark comes round again.
    std::string keyOfRun()
    {
        if (!m_date || m_columns.first(ColumnRole::Commit) || m_nameColumns.empty() || !date())
            return rowKey(m_table, m_row, m_runColumns);
        constexpr double longestPause = 3600;
        constexpr double longestRepetition = 60;
        InferredRun& inferred =
            m_inferredRuns[rowKey(m_table, m_row, std::span(m_runColumns).first(m_runColumns.size() - 1))];
        const std::string benchmark =
            rowKey(m_table, m_row, m_nameColumns) + rowKey(m_table, m_row, m_parameterColumns).append(cell(m_metric));
        const double pause = std::abs(*date() - inferred.lastTime);
        const bool goesOn = inferred.benchmarks.contains(benchmark)
                                ? pause == 0 || (benchmark == inferred.lastBenchmark && pause < longestRepetition)
                                : pause < longestPause;
        if (!goesOn)
            inferred = {rowKey(m_table, m_row, m_runColumns)};
        inferred.benchmarks.insert(inferred.lastBenchmark = benchmark);
        inferred.lastTime = *date();
        return inferred.key;
    }

    RunDraft& runOfRow()
    {
        bool isNew = false;
        RunDraft& draft = m_drafts.find(asText(keyOfRun()), isNew);
        if (isNew)
            describeRun(draft.run);
        if (const std::optional<double> when = date()) {
            std::optional<double>& known =
                namesCommitFact(m_date->header) ? draft.run.commit.date : draft.run.startTime;
            known = std::min(known.value_or(HUGE_VAL), *when);
        }
        return draft;
    }

    RunDraft::Id benchmarkOfRow(RunDraft& draft) const
    {
        QStringList names;
        for (const TableColumn* column : m_nameColumns)
            names.append(text(column));
        FamilyMember member{names.isEmpty() ? m_seriesName : names.join(u'/')};
        if (member.family.isEmpty())
            throw ReadError(Tr::tr("this row has no name in the column '%1'").arg(m_nameColumns.front()->header));
        for (const TableColumn* column : m_parameterColumns) {
            const bool hasDecimalComma = m_mark.isComma() && splitNumber(cell(column));
            if (!cell(column).empty())
                member.parameters.push_back(
                    {column->header.toLower(), hasDecimalComma ? text(column).replace(u',', u'.') : text(column)});
        }
        const Name name(nameWithParameters(member));
        const bool isNew = !draft.values.contains(name);
        const RunDraft::Id id = draft.benchmark(name);
        if (isNew && (!member.parameters.empty() || name.text().contains(u'/')))
            draft.values.setMember(id, member.parameters.empty() ? parseGoogleName(name.text()) : member);
        return id;
    }

    /// False for a text that tells of no failure and no skip.
    static bool takeOutcome(const QString& text, RunDraft::Id id, RunDraft& draft)
    {
        static const QRegularExpression outcome(
            R"(^(?:(skip)|fail|err|crash|time[d -]*out|oom|killed|dnf)\w*(?:: (.+))?)",
            QRegularExpression::CaseInsensitiveOption);
        const QRegularExpressionMatch match = outcome.match(text);
        const QString reason = match.hasCaptured(2) ? match.captured(2) : text;
        if (match.hasCaptured(1))
            draft.values.setSkipped(id, reason);
        else if (match.hasMatch())
            draft.values.setError(id, reason);
        return match.hasMatch();
    }

    Measure measureOf(const ValueSource& source, std::string_view cellUnit)
    {
        const std::string_view rowUnit = cellUnit.empty() && source.unit.isEmpty() ? cell(m_unit) : cellUnit;
        const auto [known, isNew] = m_measures.try_emplace(
            std::to_string(source.values->place).append(" ").append(cell(m_metric)).append("\n").append(rowUnit));
        if (!isNew)
            return known->second;
        QString name = source.name;
        QString unit = rowUnit.empty() ? source.unit : asText(rowUnit);
        if (!cell(m_metric).empty()) {
            const Header metric(text(m_metric));
            name = unit.isEmpty() && !metric.unit.isEmpty() ? metric.name : text(m_metric);
            unit = unit.isEmpty() ? metric.unit : unit;
            if (&source != &m_sources.front())
                name += u' ' + source.values->meaning.name;
        }
        Measure measure = measureOfQuantity(name, unit);
        if (unit.isEmpty() && (measure.meaning.unit.dimension == Dimension::Time || measure.metric == Name("value"))) {
            m_lacksTimeUnit = true;
            if (m_basis.secondsPerUnit) {
                measure = measureOfQuantity(name, "s");
                measure.divisor = std::round(1 / *m_basis.secondsPerUnit);
            }
        }
        if (source.keepsHeader && cell(m_metric).empty())
            measure.metric = Name(source.values->header.toLower());
        if (source.values->meaning.statistic == Statistic::Deviation)
            measure.meaning.better = Direction::Unknown;
        return known->second = measure;
    }

    std::optional<double> numberOf(const TableColumn* column) const
    {
        const std::optional<NumberCell> number = splitNumber(cell(column));
        return number ? std::optional(m_mark.valueOf(number->digits)) : std::nullopt;
    }

    void addValue(const ValueSource& source, RunDraft::Id id, RunDraft& draft)
    {
        const std::optional<NumberCell> number = splitNumber(cell(source.values));
        if (!number) {
            if (!isBlankCell(cell(source.values)) && !takeOutcome(text(source.values), id, draft))
                throw ReadError(Tr::tr("expected a number in the column '%1', not '%2'")
                                    .arg(source.values->header, elidedMiddle(text(source.values), 40)));
            return;
        }
        const Measure measure = measureOf(source, number->unit);
        const double value = m_mark.valueOf(number->digits);
        const Statistic statistic = source.values->meaning.statistic;
        const int count = static_cast<int>(std::fmin(std::fmax(numberOf(m_count).value_or(0), 0), 1e9));
        if ((statistic != Statistic::Mean && statistic != Statistic::Median) ||
            (count < 2 && !source.deviation && !source.mean))
            draft.add(id, measure, value);
        else if (statistic == Statistic::Mean)
            draft.addSummary(id, measure, {count, value, {}, numberOf(source.deviation)});
        else
            draft.addSummary(id, measure, {count, numberOf(source.mean), value, numberOf(source.deviation)});
    }

    void addRow()
    {
        RunDraft& draft = runOfRow();
        const RunDraft::Id id = benchmarkOfRow(draft);
        for (const TableColumn* column : m_noteColumns) {
            if (!cell(column).empty() && !takeOutcome(text(column), id, draft))
                draft.addAttribute(id, column->header.toLower(), text(column));
        }
        for (const ValueSource& source : m_sources)
            addValue(source, id, draft);
    }

    const PlainTable& m_table;
    const TableColumns& m_columns;
    TimeBasis m_basis;
    RunDrafts& m_drafts;
    std::vector<ValueSource> m_sources;
    std::vector<const TableColumn*> m_runColumns;
    std::vector<const TableColumn*> m_nameColumns;
    std::vector<const TableColumn*> m_parameterColumns;
    std::vector<const TableColumn*> m_noteColumns;
    const TableColumn* m_date;
    const TableColumn* m_metric;
    const TableColumn* m_unit;
    const TableColumn* m_count;
    DecimalMark m_mark;
    DateOrder m_order;
    QString m_seriesName;
    std::unordered_map<std::string, Measure> m_measures; ///< by column, metric and unit
    std::unordered_map<std::string, InferredRun> m_inferredRuns;
    std::string_view m_lastDateCell;
    std::optional<double> m_lastDate;
    size_t m_row = 0;
    bool m_lacksTimeUnit = false;
};

} // namespace

void addTableRuns(const PlainTable& table, const TableColumns& columns, const QString& fileName, const TimeBasis& basis,
                  RunDrafts& drafts)
{
    if (!columns.first(ColumnRole::Value))
        throw ReadError(
            Tr::tr("is a table in which no column looks like values; name one with --columns value=HEADER"));
    if (table.rowCount() == 0)
        throw ReadError(Tr::tr("is a table without a whole row"));
    TableRuns(table, columns, basis, drafts).add(fileName);
}

} // namespace benchlens
