#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace benchlens {

/// Numbers and dates as people and spreadsheets write them. The functions that read one throw ReadError, without a
/// place.

/// Empty, or a word for "no value" such as NA.
bool isBlankCell(std::string_view cell);

/// A cell such as "1.234,5 ms".
struct NumberCell {
    std::string_view digits; ///< with their signs and separators
    std::string_view unit;
};

/// Nothing if it is no number.
std::optional<NumberCell> splitNumber(std::string_view cell);

/// Learns from all the numbers of a table whether "1,234" has a decimal comma.
class DecimalMark
{
public:
    /// Semicolons separate cells where commas are decimal marks.
    explicit DecimalMark(char delimiter)
        : m_prefersComma(delimiter == ';')
    {
    }

    void learnFrom(std::string_view digits);
    bool isComma() const { return m_hasComma && !m_hasPoint; }
    double valueOf(std::string_view digits) const;

private:
    bool m_prefersComma;
    bool m_hasComma = false;
    bool m_hasPoint = false;
};

/// Learns from all the dates of a column whether "01/02/2026" begins with the day.
class DateOrder
{
public:
    /// "dmy" or "mdy", or empty if the user did not say.
    explicit DateOrder(const QString& given = {})
        : m_isGiven(!given.isEmpty())
        , m_hasDayFirst(given == "dmy")
        , m_hasMonthFirst(given == "mdy")
    {
    }

    void learnFrom(const QString& cell);
    /// Unix seconds; a date without a zone is taken as UTC.
    double valueOf(const QString& cell, const QString& header) const;

private:
    bool m_isGiven;
    bool m_hasDayFirst;
    bool m_hasMonthFirst;
};

/// In any order of day and month. A bare number is none.
bool looksLikeDate(const QString& cell);

} // namespace benchlens
