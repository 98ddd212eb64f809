#include "formats/tables/cells.h"

#include "base/text.h"
#include "formats/content.h"
#include "formats/json/json_text.h"
#include "formats/json/json_tree.h"
#include "formats/measure.h"
#include "formats/run_facts.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

/// The mark that can only be a decimal one in these digits: '.', ',', or 0 if there is no telling.
char evidentMarkOf(std::string_view digits)
{
    const size_t last = digits.find_last_of(".,");
    if (last == std::string_view::npos)
        return 0;
    const size_t first = digits.find_first_of(".,");
    if (first < last)
        return digits[first] != digits[last] ? digits[last] : digits[last] == '.' ? ',' : '.';
    const size_t start = digits.find_first_not_of("+-");
    const bool mayGroup = digits.size() - last == 4 && last > start && last - start <= 3 && digits[start] != '0' &&
                          digits.find_first_of("eE") == std::string_view::npos;
    return mayGroup ? '\0' : digits[last];
}

struct DateParts {
    int year = 0;
    int month = 0;
    int day = 0;
    bool maySwap = false; ///< the month and the day
    QString time;         ///< "hh:mm:ss" and the zone
};

QString takeTimeOfDay(QString& text)
{
    static const QRegularExpression clock(R"(T?(?<![\d+-])(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*([ap]m)?Z?)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression zone(R"((?:UTC|GMT)?([+-]\d\d)(?::?(\d\d))?\s*$|\b(UTC|GMT)\b)");
    const QRegularExpressionMatch time = clock.match(text);
    if (!time.hasMatch())
        return "00:00:00";
    int hour = time.captured(1).toInt();
    if (time.hasCaptured(4))
        hour = hour % 12 + (time.captured(4).toLower() == "pm" ? 12 : 0);
    QString rest = text.sliced(time.capturedEnd());
    const QRegularExpressionMatch offset = zone.match(rest);
    text = text.first(time.capturedStart()) + u' ' + rest.remove(zone);
    return QString::asprintf("%02d:%02d:%02d", hour, time.captured(2).toInt(), time.captured(3).toInt()) +
           (offset.hasCaptured(1) ? offset.captured(1) + u':' + offset.captured(2).rightJustified(2, u'0') : "");
}

std::optional<DateParts> datePartsOf(QString text)
{
    static const QRegularExpression weekday(R"(\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression compact(R"(^((?:19|20)\d\d)(\d\d)(\d\d)$)");
    static const QRegularExpression separator(R"([\s/.,-]+)");
    DateParts parts{.time = takeTimeOfDay(text)};
    const bool hasDots = text.count(u'.') == 2;
    QStringList words =
        text.remove(weekday).trimmed().replace(compact, R"(\1-\2-\3)").split(separator, Qt::SkipEmptyParts);
    if (words.size() != 3)
        return std::nullopt;
    const QStringList months = QString("jan feb mar apr may jun jul aug sep oct nov dec").split(u' ');
    for (qsizetype i = 0; i < 2 && parts.month == 0; ++i) {
        parts.month = static_cast<int>(months.indexOf(words[i].left(3).toLower())) + 1;
        if (parts.month > 0)
            words.removeAt(i);
    }
    if (!std::ranges::all_of(words.join(QString()), isDigit))
        return std::nullopt;
    const bool beginsWithYear = words.front().size() == 4;
    parts.year = (beginsWithYear ? words.takeFirst() : words.takeLast()).toInt();
    parts.year += parts.year < 70 ? 2000 : parts.year < 100 ? 1900 : 0;
    parts.maySwap = parts.month == 0 && !beginsWithYear && !hasDots;
    parts.day = (beginsWithYear ? words.takeLast() : words.takeFirst()).toInt();
    parts.month = words.isEmpty() ? parts.month : words.front().toInt();
    return parts;
}

} // namespace

bool isBlankCell(std::string_view cell)
{
    constexpr auto words = std::to_array<QLatin1StringView>(
        {QLatin1StringView(""), QLatin1StringView("-"), QLatin1StringView("na"), QLatin1StringView("n/a"),
         QLatin1StringView("#n/a"), QLatin1StringView("null"), QLatin1StringView("none")});
    const QLatin1StringView text(cell.begin(), cell.end());
    return cell.size() <= 4 && std::ranges::any_of(words, [&](QLatin1StringView word) {
               return word.compare(text, Qt::CaseInsensitive) == 0;
           });
}

std::optional<NumberCell> splitNumber(std::string_view cell)
{
    if (numberIn(cell))
        return NumberCell{cell};
    static const QRegularExpression duration(R"(^(\d:\d\d:\d\d(\.\d+)?|\d+:\d\d\.\d+)$)"); // as `time` prints
    if (cell.find(':') < 4 && asText(cell).contains(duration))
        return NumberCell{cell, "s"};
    // Thousands may be set apart by a point, a comma, an apostrophe or any kind of space.
    static const QRegularExpression number(
        R"(^[+-]?(\d{1,3}([.,' \x{a0}\x{202f}]\d{3})+|\d+)([.,]\d+)?([eE][+-]?\d+)?(?=[\s\x{a0}]*(?<unit>[^\d\s.,:/-]\S*)?$))");
    const QRegularExpressionMatch match = cell.size() > 60 || cell.find_first_of("+-0123456789") != 0
                                              ? QRegularExpressionMatch()
                                              : number.match(asText(cell));
    const QString unit = match.hasMatch() ? match.captured("unit") : QString();
    if (!match.hasMatch() || (!unit.isEmpty() && !isKnownUnit(unit)))
        return std::nullopt;
    return NumberCell{cell.substr(0, match.captured().toUtf8().size()),
                      cell.substr(cell.size() - unit.toUtf8().size())};
}

void DecimalMark::learnFrom(std::string_view digits)
{
    const char mark = evidentMarkOf(digits);
    m_hasComma |= mark == ',';
    m_hasPoint |= mark == '.';
}

double DecimalMark::valueOf(std::string_view digits) const
{
    if (const size_t colon = digits.rfind(':'); colon != std::string_view::npos)
        return 60 * valueOf(digits.substr(0, colon)) + numberIn(digits.substr(colon + 1)).value_or(notANumber);
    char mark = evidentMarkOf(digits);
    if (mark == 0 && digits.find_first_of(".,") != std::string_view::npos) {
        const bool hasComma = digits.find(',') != std::string_view::npos;
        // Unless semicolons show the locale, one decimal comma may be a slip, and must not turn 1.234 into 1234.
        const bool isClear = m_hasComma != m_hasPoint ? m_hasPoint || hasComma || m_prefersComma
                                                      : !m_hasComma && (!hasComma || m_prefersComma);
        if (!isClear)
            throw ReadError(
                Tr::tr("'%1' may have a decimal mark or a thousands separator, and the other numbers do not "
                       "tell; save the table without thousands separators, and with decimal points")
                    .arg(asText(digits)));
        mark = m_hasComma || (!m_hasPoint && hasComma) ? ',' : '.';
    }
    if (const std::optional<double> plain = mark == ',' ? std::nullopt : numberIn(digits))
        return *plain;
    std::string bare;
    for (const char character : digits) {
        if (character == mark || std::string_view("0123456789eE+-").find(character) != std::string_view::npos)
            bare += character == mark ? '.' : character;
    }
    const std::optional<double> value = numberIn(bare);
    if (!value)
        throw ReadError(Tr::tr("expected a number, not '%1'").arg(asText(digits)));
    return *value;
}

void DateOrder::learnFrom(const QString& cell)
{
    if (const std::optional<DateParts> parts = m_isGiven ? std::nullopt : datePartsOf(cell); parts && parts->maySwap) {
        m_hasDayFirst |= parts->day > 12;
        m_hasMonthFirst |= parts->month > 12;
    }
}

double DateOrder::valueOf(const QString& cell, const QString& header) const
{
    std::optional<DateParts> parts = datePartsOf(cell);
    if (const double number = cell.toDouble(); !parts && number >= 1e8 && number < 1e14)
        return number < 1e11 ? number : number / 1000;
    if (parts && parts->maySwap && parts->day != parts->month) {
        if (m_hasDayFirst == m_hasMonthFirst)
            throw ReadError(
                Tr::tr("'%1' may begin with the day or with the month, and the other dates do not tell; say "
                       "which with --columns date:dmy=%2 or date:mdy=%2")
                    .arg(cell, shellWord(header)));
        if (m_hasMonthFirst)
            std::swap(parts->day, parts->month);
    }
    const std::optional<double> date = parseDate(
        parts ? QString::asprintf("%04d-%02d-%02d ", parts->year, parts->month, parts->day) + parts->time : cell);
    if (!date || numberIn(cell.toStdString()).value_or(1e9) < 1e7)
        throw ReadError(
            Tr::tr("'%1' is no date; write one as 2026-01-31 or 2026-01-31 14:30").arg(elidedMiddle(cell, 40)));
    return *date;
}

bool looksLikeDate(const QString& cell)
{
    return !numberIn(cell.toStdString()) && datePartsOf(cell);
}

} // namespace benchlens
