#pragma once

#include "base/name.h"

#include <QCoreApplication>
#include <QString>
#include <QStringList>

#include <concepts>
#include <string_view>

namespace benchlens {

inline QString asText(std::string_view utf8)
{

    return QString::fromUtf8(QByteArrayView(utf8));
}

inline QString asText(std::integral auto number)
{
    return QString::number(number);
}

/// `Tr::tr` translates a text for users. Fill in all its markers with one call of `arg`, so that a "%2" inside a value
/// stays text.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr) // the context that lupdate also assumes where it loses track of the class
};

/// "1 run", "2,000 runs".
QString counted(qint64 count, const QString& one, const QString& many);

/// "a, b, c and 4 more".
QString listed(const QStringList& items, int most = 3);

/// Joins the texts that are not empty.
QString joinedCaption(QStringList parts);

/// One line that cannot steer a terminal or reorder its neighbours: control characters become visible escapes.
QString printable(const QString& text);

/// A name that is not UTF-8 is percent-encoded, so that it stays distinct: "caf%E9.json".
QString fileNameText(QByteArrayView bytes);

/// In any case of letters. "g++" is in "ubuntu-g++-12", and not in "clang++".
bool containsFromWordStart(const QString& text, const QString& part);

/// Quoted for a POSIX shell, where it needs that.
QString shellWord(QString word);

/// Long names without the words that all of them begin and end with: "linux-gcc-debug" beside "linux-clang-debug"
/// is "gcc". They stay whole where that would leave one without a letter.
QStringList withoutSharedEnds(const QStringList& names, qsizetype shortEnough = 16);

/// For a legend or a table's head: "run-entt.json" beside "run-flecs.json" is "entt". Names that differ stay different.
QStringList shortSideNames(const QStringList& names);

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
