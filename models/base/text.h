#pragma once

#include "base/name.h"

#include <QString>
#include <QStringList>

#include <concepts>
#include <string_view>

namespace benchlens {

inline QString asText(const QString& text)
{
    return text;
}

inline QString asText(Name name)
{
    return name.text();
}

inline QString asText(std::string_view utf8)
{

    return QString::fromUtf8(QByteArrayView(utf8));
}

inline QString asText(std::integral auto number)
{
    return QString::number(number);
}

QString translated(const char* text);

/// Translates a text and fills in %1, %2... in one pass, so that a "%2" inside an argument stays text.
template <class... Arguments>
QString phrase(const char* text, const Arguments&... arguments)
{
    if constexpr (sizeof...(arguments) == 0)
        return translated(text);
    else
        return translated(text).arg(asText(arguments)...);
}

/// "1 run", "2,000 runs".
QString counted(qint64 count, const char* one, const char* many);

/// "a, b, c and 4 more".
QString listed(const QStringList& items, int most = 3);

/// Joins the texts that are not empty.
QString joinedCaption(QStringList parts);

/// One line that cannot steer a terminal or reorder its neighbours: control characters become visible escapes.
QString printable(const QString& text);

/// A name that is not UTF-8 is percent-encoded, so that it stays distinct: "caf%E9.json".
QString fileNameText(QByteArrayView bytes);

QString elidedMiddle(const QString& text, int length);

/// ASCII only, unlike QChar's.
inline bool isDigit(QChar character)
{
    return character >= u'0' && character <= u'9';
}

/// Takes the run of digits at `position`, without its leading zeros.
QStringView takeNumber(QStringView text, qsizetype& position);

/// Orders runs of digits by value ("rep2" before "rep10"), the same in every locale, which QCollator does
/// not offer: under the C locale it ignores numbers.
bool naturalLess(QStringView left, QStringView right);

/// The lower-case words of an identifier: "peakRSS_bytes" gives peak, rss, bytes.
QStringList wordsOf(const QString& identifier);

} // namespace benchlens
