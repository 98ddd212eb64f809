// Tables as CSV and JSON, for programs.
#include "items/table_text.h"

#include "base/text.h"
#include "results/units.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <cmath>

namespace benchlens {
namespace {

constexpr int jsonFormatVersion = 1;

std::vector<DataColumn> dataColumns(const Table& table)
{
    if (!table.data.empty())
        return table.data;
    std::vector<DataColumn> columns = {{table.columns.front().title, [&table](int row) { return table.nameOf(row); }}};
    for (const Column& column : std::span(table.columns).subspan(1))
        columns.push_back({column.title, column.text});
    return columns;
}

QString csvCell(const QJsonValue& value)
{
    if (value.isDouble())
        return exactNumber(value.toDouble());
    // A spreadsheet would run such a text as a formula.
    static const QRegularExpression formula(R"(^(?!-(\d+|Infinity)\z)\s*[=+\-@])");
    const bool isCompound = value.isArray() || value.isObject();
    QString text = printable(isCompound ? QJsonDocument::fromVariant(value.toVariant()).toJson(QJsonDocument::Compact)
                                        : value.toVariant().toString());
    if (text.contains(formula))
        text.prepend(u'\'');
    const bool needsQuotes = text.contains(u',') || text.contains(u'"') || text.contains(u';');
    return needsQuotes ? u'"' + text.replace(u'"', "\"\"") + u'"' : text;
}

} // namespace

QString csvTable(const Table& table, std::span<const int> rows, bool withHeader)
{
    const std::vector<DataColumn> columns = dataColumns(table);
    QString text;
    const auto addLine = [&](const auto& valueOf) {
        for (const DataColumn& column : columns)
            text += csvCell(valueOf(column)) + (&column == &columns.back() ? u'\n' : u',');
    };
    if (withHeader)
        addLine([](const DataColumn& column) { return column.key; });
    for (const int row : rows) {
        if (!table.isGroup || !table.isGroup(row))
            addLine([&](const DataColumn& column) { return column.value(row); });
    }
    return text;
}

QJsonValue jsonValue(const QJsonValue& value)
{
    return std::isfinite(value.toDouble()) ? value : QJsonValue(exactNumber(value.toDouble()));
}

std::function<QJsonObject(int row)> jsonRowMaker(const Table& table)
{
    const auto kept = std::make_shared<const Table>(table); // the columns may refer to it
    return [kept, columns = dataColumns(*kept)](int row) {
        QJsonObject object;
        for (const DataColumn& column : columns)
            object.insert(column.key, jsonValue(column.value(row)));
        return object;
    };
}

QJsonArray jsonRows(const Table& table, std::span<const int> rows)
{
    const auto objectOf = jsonRowMaker(table);
    QJsonArray array;
    for (const int row : rows) {
        if (!table.isGroup || !table.isGroup(row))
            array.append(objectOf(row));
    }
    return array;
}

QByteArray jsonDocument(QJsonObject content)
{
    content.insert("format_version", jsonFormatVersion);
    return QJsonDocument(content).toJson();
}

} // namespace benchlens
