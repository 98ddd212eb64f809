#include "formats/tables/column_roles.h"

namespace benchlens {
namespace {

std::optional<ColumnChoice> choiceOf(const QString& role, const QString& header)
{
    const qsizetype place = columnRoleKeys().indexOf(role.section(u':', 0, 0).trimmed().toLower());
    const ColumnChoice choice{static_cast<ColumnRole>(std::max<qsizetype>(0, place)), role.section(u':', 1).trimmed(),
                              header.trimmed()};
    const bool fitsDetail = choice.detail.isEmpty() || choice.role == ColumnRole::Value ||
                            (choice.role == ColumnRole::Date && (choice.detail == "dmy" || choice.detail == "mdy"));
    return place >= 0 && fitsDetail ? std::optional(choice) : std::nullopt;
}

} // namespace

QStringList columnRoleKeys()
{
    return {"ignore", "benchmark", "value",   "metric", "unit", "parameter", "setting", "commit",
            "date",   "branch",    "variant", "suite",  "run",  "samples",   "note"};
}

std::optional<ColumnChoice> ColumnChoice::parse(const QString& text)
{
    if (!text.contains(u'='))
        return std::nullopt;
    const std::optional<ColumnChoice> choice = choiceOf(text.section(u'=', 0, 0), text.section(u'=', 1));
    return choice ? choice : choiceOf(text.section(u'=', -1), text.section(u'=', 0, -2));
}

QString ColumnChoice::text() const
{
    return columnRoleKeys().at(static_cast<int>(role)) + (detail.isEmpty() ? "" : ":") + detail + u'=' + header;
}

} // namespace benchlens
