#pragma once

#include "base/name.h"
#include "items/tone.h"

#include <QJsonValue>
#include <QString>

#include <cmath>
#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace benchlens {

/// A ratio and its interval, on a log scale that all rows share.
struct IntervalGlyph {
    double ratio = 1;
    double low = 1;
    double high = 1;
    double threshold = 0;
    double reach = 2; ///< the ratio at the right edge
};

struct SwatchGlyph {
    int colour = 0;
};

struct SparklineGlyph {
    std::vector<double> values;
    int mark = -1; ///< the place of the value to mark
};

using Glyph = std::variant<std::monostate, IntervalGlyph, SwatchGlyph, SparklineGlyph>;

/// A column for people. Each function takes a row; all but `text` may be unset.
struct Column {
    QString title;
    std::function<QString(int)> text;
    std::function<double(int)> number; ///< makes the column right-aligned and sorts it; NaN sorts last
    std::function<Tone(int)> tone;
    std::function<Glyph(int)> glyph;
    bool isProse = false;              ///< left-aligned even with `number`
    bool holdsNames = false;           ///< as the first column always does
    std::function<bool(int)> isMarked; ///< bold, or in a terminal starred
    bool isSecondary = false;          ///< a narrow window leaves it out before it cuts the others' texts
    QString help;                      ///< what the title means, where one word cannot say it

    bool isRightAligned() const { return number && !isProse; }
};

inline Column explained(Column column, const QString& help)
{
    column.help = help;
    return column;
}

/// A column for programs: JSON and CSV.
struct DataColumn {
    QString key;
    std::function<QJsonValue(int)> value;
};

/// Rows, made on demand, that the window and the command line both show. The functions own what they read.
struct Table {
    int rowCount = 0;
    std::vector<Column> columns;
    std::vector<DataColumn> data; ///< empty: the texts of `columns`
    std::vector<int> parents;     ///< for a tree: each row's parent, which comes before it, or -1

    /// The row's full name; it is searched, and exported in place of the first column. Unset: the first column.
    std::function<QString(int)> name;
    /// What a filter looks at, in place of the name. Unset: the name.
    std::function<QStringList(int)> searchTexts;
    /// Finds a row again in a later table. Unset: the name.
    std::function<QString(int)> key;
    /// The benchmark that a row is about, if any: pages share the selected one.
    std::function<Name(int)> benchmark;
    /// Rows that only hold others, and are no part of the data. Unset: none.
    std::function<bool(int)> isGroup;
    /// Unset: every branch starts open.
    std::function<bool(int)> startsOpen;
    /// Rows whose first cell may run across the other columns, which are empty. Unset: none.
    std::function<bool(int)> spansColumns;
    bool searchesAllColumns = false;

    int parentOf(int row) const { return parents.empty() ? -1 : parents[row]; }
    QString nameOf(int row) const { return name ? name(row) : columns.front().text(row); }
    QString keyOf(int row) const { return key ? key(row) : nameOf(row); }
    std::vector<int> allRows() const;
    /// Passes over titles that no column has.
    void markSecondary(const QStringList& titles);
};

/// Null for an absent number.
inline QJsonValue orNull(const std::optional<double>& number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

/// Null for NaN, where that stands for "none".
inline QJsonValue nullIfNaN(double number)
{
    return std::isnan(number) ? QJsonValue() : QJsonValue(number);
}

/// Null for an empty text.
inline QJsonValue orNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

/// Makes the functions of a table from functions of its items, which the table then keeps alive.
template <class Item>
class ItemAccess
{
public:
    explicit ItemAccess(std::vector<Item> items, std::shared_ptr<const void> owner = {})
        : m_items(std::make_shared<const std::vector<Item>>(std::move(items)))
        , m_owner(std::move(owner))
    {
    }

    auto operator()(const auto& read) const
    {
        return [items = m_items, owner = m_owner, read](int row) { return std::invoke(read, (*items)[row]); };
    }

    int count() const { return static_cast<int>(m_items->size()); }
    const std::vector<Item>& items() const { return *m_items; }

private:
    std::shared_ptr<const std::vector<Item>> m_items;
    std::shared_ptr<const void> m_owner; ///< what the items point into
};

} // namespace benchlens
