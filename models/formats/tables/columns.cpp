#include "formats/tables/columns.h"

#include "base/text.h"
#include "formats/run_facts.h"
#include "formats/tables/cells.h"

#include <bit>
#include <set>
#include <unordered_map>

namespace benchlens {
namespace {

/// What the first cells of a column look like.
struct CellKinds {
    bool isNumeric = false;
    bool looksMeasured = false; ///< it has more digits than people give a parameter
    bool areDates = false;
    bool areRound = true; ///< whole numbers such as people choose: 8, 50, 1024
};

CellKinds kindsOf(const PlainTable& table, size_t column)
{
    CellKinds kinds;
    int filled = 0;
    int numbers = 0;
    for (size_t row = 0; row < table.rowCount() && filled < 200; ++row) {
        const std::string_view cell = table.cell(row, column);
        if (isBlankCell(cell))
            continue;
        if (++filled == 1)
            kinds.areDates = looksLikeDate(asText(cell));
        if (const std::optional<NumberCell> number = splitNumber(cell)) {
            ++numbers;
            const auto whole = asText(number->digits).toULongLong();
            kinds.areRound &= whole > 0 && (std::has_single_bit(whole) ||
                                            asText(whole).remove(QRegularExpression("0+$")).size() <= 2);
            const std::string_view digits =
                number->digits.substr(std::min(number->digits.size(), number->digits.find_first_of("123456789")));
            kinds.looksMeasured |=
                number->digits.find_first_of(".,") != std::string_view::npos &&
                std::ranges::count_if(digits, [](char each) { return each >= '0' && each <= '9'; }) >= 3;
        }
    }
    kinds.isNumeric = numbers > 0 && 2 * numbers >= filled;
    return kinds;
}

class ColumnFinder
{
public:
    ColumnFinder(const PlainTable& table, const QStringList& choices)
        : m_table(table)
    {
        for (const QString& header : table.headers()) {
            m_kinds.push_back(kindsOf(table, m_columns.all.size()));
            m_columns.all.push_back({{.header = header}, m_columns.all.size(), Header(header)});
        }
        for (const QString& text : choices)
            choose(ColumnChoice::parse(text).value_or(ColumnChoice{.header = text}));
    }

    TableColumns find() &&
    {
        settle(&ColumnFinder::roleByHeader);
        settle(&ColumnFinder::roleIfFree);
        settle(&ColumnFinder::roleAsMeasurement);
        m_hasValues = m_columns.first(ColumnRole::Value) != nullptr;
        settle(&ColumnFinder::roleAsName);
        m_runColumns = m_columns.ofRun();
        m_caseColumns = m_runColumns;
        for (const ColumnRole role : {ColumnRole::Benchmark, ColumnRole::Metric, ColumnRole::Parameter})
            std::ranges::copy(m_columns.with(role), std::back_inserter(m_caseColumns));
        settle(&ColumnFinder::roleByCells);
        findSweeps();
        findSettingsSideBySide();
        return std::move(m_columns);
    }

private:
    using Guess = std::optional<ColumnRole>;

    void choose(const ColumnChoice& choice)
    {
        const auto isMeant = [&](const TableColumn& column) {
            return column.header.compare(choice.header, Qt::CaseInsensitive) == 0;
        };
        const auto column = std::ranges::find_if(m_columns.all, isMeant);
        if (column == m_columns.all.end())
            return m_columns.missing.append(choice.header);
        column->role = choice.role;
        column->detail = choice.detail;
        column->isChosen = column->isSettled = true;
    }

    void settle(Guess (ColumnFinder::*guess)(const TableColumn&) const)
    {
        for (TableColumn& column : m_columns.all) {
            if (const Guess role = column.isSettled ? std::nullopt : (this->*guess)(column)) {
                column.role = *role;
                column.isSettled = true;
            }
        }
    }

    Guess roleByHeader(const TableColumn& column) const
    {
        const Guess role =
            column.header.isEmpty() && m_kinds[column.place].isNumeric ? ColumnRole::Ignore : column.meaning.role();
        const bool isSingle = role != ColumnRole::Parameter && role != ColumnRole::Setting &&
                              role != ColumnRole::Note && role != ColumnRole::Ignore;
        return role && isSingle && m_columns.first(*role) ? std::nullopt : role;
    }

    Guess roleIfFree(const TableColumn& column) const
    {
        const CellKinds& kinds = m_kinds[column.place];
        const Guess role = kinds.areDates ? ColumnRole::Date : column.meaning.fallbackRole();
        const auto isSummary = [](const TableColumn& each) {
            return each.meaning.statistic != Header::Statistic::None;
        };
        if (role == ColumnRole::Run && kinds.isNumeric) // it counts repetitions
            return ColumnRole::Ignore;
        if (role == ColumnRole::Samples && std::ranges::none_of(m_columns.all, isSummary))
            return std::nullopt;
        if (role == ColumnRole::Date && m_columns.first(*role))
            return m_columns.first(ColumnRole::Commit) && namesCommitFact(column.header) ? ColumnRole::Setting
                                                                                         : ColumnRole::Ignore;
        const bool isOutranked = role == ColumnRole::Benchmark && column.meaning.words != "name" &&
                                 std::ranges::any_of(m_columns.all, [](const TableColumn& each) {
                                     return each.meaning.words == "name" && !each.isChosen;
                                 });
        return role && (m_columns.first(*role) || isOutranked) ? std::nullopt : role;
    }

    Guess roleAsMeasurement(const TableColumn& column) const
    {
        return m_kinds[column.place].isNumeric && column.meaning.namesMeasurement() && !isLong()
                   ? Guess(ColumnRole::Value)
                   : std::nullopt;
    }

    /// Without a column of names, the first one of texts will do if it tells rows apart.
    Guess roleAsName(const TableColumn& column) const
    {
        const bool mayName = !m_kinds[column.place].isNumeric && !m_columns.first(ColumnRole::Benchmark) &&
                             !namesCommitFact(column.header);
        return mayName && variesAmong(column, m_columns.ofRun()) ? Guess(ColumnRole::Benchmark) : std::nullopt;
    }

    Guess roleByCells(const TableColumn& column) const
    {
        const CellKinds& kinds = m_kinds[column.place];
        const bool mayBeValue = kinds.isNumeric && !isLong();
        if (mayBeValue && kinds.looksMeasured)
            return ColumnRole::Value;
        if (mayBeValue && (!m_hasValues ? isLastNumeric(column) || !variesAmong(column, m_caseColumns)
                                        : !variesAmong(column, m_caseColumns) &&
                                              (variesAmong(column, m_runColumns) || !column.meaning.unit.isEmpty())))
            return ColumnRole::Value;
        return variesAmong(column, m_runColumns) ? ColumnRole::Parameter : ColumnRole::Setting;
    }

    /// Memory, a rate or a number of iterations is an input if it is round, stands before a time, and differs within a
    /// benchmark.
    void findSweeps()
    {
        const auto isTime = [](const TableColumn& each) {
            return each.role == ColumnRole::Value &&
                   measureOfQuantity(each.meaning.quantity, each.meaning.unit).meaning.unit.dimension ==
                       Dimension::Time;
        };
        const auto time = std::ranges::find_if(m_columns.all, isTime);
        for (TableColumn& column :
             std::span(m_columns.all.begin(), time == m_columns.all.end() ? m_columns.all.begin() : time)) {
            const bool mayBeInput = column.role == ColumnRole::Value || column.meaning.words == "iterations" ||
                                    column.meaning.words == "iters";
            if (mayBeInput && !column.isChosen && m_kinds[column.place].isNumeric && m_kinds[column.place].areRound &&
                variesAmong(column, m_caseColumns))
                column.role = ColumnRole::Parameter;
        }
    }

    void findSettingsSideBySide()
    {
        constexpr size_t mostVariants = 8; // more hosts than that are a pool of runners
        std::vector<const TableColumn*> others = m_columns.ofRun();
        std::erase_if(others, [](const TableColumn* each) { return each->role == ColumnRole::Setting; });
        for (TableColumn& column : m_columns.all) {
            std::set<std::string_view> values;
            for (size_t row = 0;
                 column.role == ColumnRole::Setting && row < m_table.rowCount() && values.size() <= mostVariants; ++row)
                values.insert(m_table.cell(row, column.place));
            column.namesVariant = values.size() > 1 && values.size() <= mostVariants && variesAmong(column, others);
        }
    }

    bool isLong() const { return m_columns.first(ColumnRole::Metric) && m_columns.first(ColumnRole::Value); }

    bool isLastNumeric(const TableColumn& column) const
    {
        return std::ranges::none_of(m_columns.all, [&](const TableColumn& other) {
            const CellKinds& kinds = m_kinds[other.place];
            return &other != &column &&
                   (kinds.looksMeasured || (kinds.isNumeric && other.place > column.place && !other.isSettled));
        });
    }

    /// Whether some rows that agree in `columns` differ in this one.
    bool variesAmong(const TableColumn& column, std::span<const TableColumn* const> columns) const
    {
        std::unordered_map<std::string, std::string_view> seen;
        for (size_t row = 0; row < m_table.rowCount(); ++row) {
            const std::string_view cell = m_table.cell(row, column.place);
            if (seen.try_emplace(rowKey(m_table, row, columns), cell).first->second != cell)
                return true;
        }
        return false;
    }

    const PlainTable& m_table;
    TableColumns m_columns;
    std::vector<CellKinds> m_kinds;
    std::vector<const TableColumn*> m_runColumns;
    std::vector<const TableColumn*> m_caseColumns; ///< of a run's benchmark and metric
    bool m_hasValues = false;
};

} // namespace

std::vector<const TableColumn*> TableColumns::with(ColumnRole role) const
{
    std::vector<const TableColumn*> found;
    for (const TableColumn& column : all) {
        if (column.role == role)
            found.push_back(&column);
    }
    return found;
}

const TableColumn* TableColumns::first(ColumnRole role) const
{
    const auto found = std::ranges::find(all, role, &TableColumn::role);
    return found == all.end() ? nullptr : &*found;
}

std::vector<const TableColumn*> TableColumns::ofRun() const
{
    std::vector<const TableColumn*> columns;
    for (const ColumnRole role : {ColumnRole::Commit, ColumnRole::Branch, ColumnRole::Variant, ColumnRole::Suite,
                                  ColumnRole::Run, ColumnRole::Setting})
        std::ranges::copy(with(role), std::back_inserter(columns));
    // Beside a commit, each row may have a time of its own.
    if (!first(ColumnRole::Commit) && first(ColumnRole::Date))
        columns.push_back(first(ColumnRole::Date));
    return columns;
}

bool TableColumns::arePlainlyResults() const
{
    const auto has = [this](ColumnRole role) {
        return std::ranges::any_of(
            all, [&](const TableColumn& each) { return each.role == role && each.meaning.role() == role; });
    };
    const auto hasValues = [this](bool (Header::*isNamed)() const) {
        return std::ranges::any_of(with(ColumnRole::Value),
                                   [&](const TableColumn* each) { return (each->meaning.*isNamed)(); });
    };
    // Benchlens' own comparisons and histories are about results, and are none.
    const auto isDerived = [](const TableColumn& each) {
        return QStringList{"verdict", "ratio", "change", "steps", "series"}.contains(each.meaning.words);
    };
    const TableColumn* names = first(ColumnRole::Benchmark);
    const bool hasNames = names && names->meaning.fallbackRole() == ColumnRole::Benchmark;
    return std::ranges::none_of(all, isDerived) &&
           (((has(ColumnRole::Benchmark) || has(ColumnRole::Commit)) && hasValues(&Header::namesMeasurement)) ||
            (hasNames && (hasValues(&Header::namesSpeed) || (has(ColumnRole::Unit) && has(ColumnRole::Value)))));
}

TableColumns findColumns(const PlainTable& table, const QStringList& choices)
{
    return ColumnFinder(table, choices).find();
}

std::string rowKey(const PlainTable& table, size_t row, std::span<const TableColumn* const> columns)
{
    std::string key;
    for (const TableColumn* column : columns)
        key.append(table.cell(row, column->place)) += '\x1f';
    return key;
}

} // namespace benchlens
