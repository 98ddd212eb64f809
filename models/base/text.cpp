#include "base/text.h"

#include <QCoreApplication>
#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

bool isControl(QChar character)
{
    const char16_t code = character.unicode();
    const bool breaksOrReorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool isForbiddenInXml = code >= 0xfffe;
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || breaksOrReorders || isForbiddenInXml;
}

} // namespace

QString counted(qint64 count, const QString& one, const QString& many)
{
    return QLocale(QLocale::English).toString(count) + u' ' + (count == 1 ? one : many);
}

QString listed(const QStringList& items, int most)
{
    if (items.size() <= most)
        return items.join(", ");
    return Tr::tr("%1 and %2 more").arg(items.first(most).join(", "), asText(items.size() - most));
}

QString joinedCaption(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

QString printable(const QString& text)
{
    if (std::ranges::none_of(text, isControl))
        return text;
    QString result;
    for (const QChar character : text) {
        const int code = character.unicode();
        if (!isControl(character))
            result += character;
        else if (code == '\n' || code == '\t' || code == '\r')
            result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
        else
            result += QString::asprintf(code < 0x100 ? "\\x%02x" : "\\u%04x", code);
    }
    return result;
}

QString fileNameText(QByteArrayView bytes)
{
    return bytes.isValidUtf8() ? QString::fromUtf8(bytes) : QString(bytes.toByteArray().toPercentEncoding("/ "));
}

bool containsFromWordStart(const QString& text, const QString& part)
{
    return text.contains(QRegularExpression("(?<![[:alnum:]])" + QRegularExpression::escape(part),
                                            QRegularExpression::CaseInsensitiveOption));
}

QString shellWord(QString word)
{
    static const QRegularExpression plain(R"(\A[\w./:,=+@%-]+\z)");
    if (word.contains(plain))
        return word;
    if (printable(word) == word)
        return u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
    // A control character that is pasted into a terminal would act.
    return "$'" + QString(word.toUtf8().toPercentEncoding("/ ")).replace(u'%', "\\x") + u'\'';
}

QStringList withoutSharedEnds(const QStringList& names, qsizetype shortEnough)
{
    if (names.isEmpty() || std::ranges::max(names, {}, &QString::size).size() <= shortEnough)
        return names;
    const QString& first = names.front();
    qsizetype start = first.size();
    qsizetype end = first.size();
    for (const QString& name : names) {
        start = std::min<qsizetype>(start, std::ranges::mismatch(first, name).in1 - first.begin());
        end = std::min(end, name.size());
        while (!name.endsWith(QStringView(first).last(end)))
            --end;
    }
    const auto isBorder = [](QChar character) { return QStringView(u"-_: /").contains(character); };
    while (start > 0 && !isBorder(first[start - 1]))
        --start;
    while (end > 0 && !isBorder(first[first.size() - end]))
        --end;
    QStringList cores;
    for (const QString& name : names)
        cores.append(name.mid(start, std::max<qsizetype>(0, name.size() - start - end)));
    const auto hasLetter = [](const QString& core) {
        return std::ranges::any_of(core, [](QChar each) { return each.isLetter(); });
    };
    return std::ranges::all_of(cores, hasLetter) ? cores : names;
}

QStringList shortSideNames(const QStringList& names)
{
    static const QRegularExpression extension(
        R"((?<=[^/])(\.(jsonl?|pb|pbtxt|textproto|txtpb|txt|log|out|[ct]sv|xml|tfrecords?|benchlib|tar|tgz|zip|gz|xz|zst|bz2))+$)");
    QStringList bare = names;
    bare.replaceInStrings(extension, QString());
    const auto distinctCount = [](const QStringList& all) { return QSet(all.begin(), all.end()).size(); };
    return withoutSharedEnds(distinctCount(bare) == distinctCount(names) ? bare : names, 0);
}

QString elidedMiddle(const QString& text, int length)
{
    if (text.size() <= length)
        return text;
    const int tail = length / 2;
    const int head = length - tail - 1;
    // Never half of a surrogate pair.
    return text.first(head - (head > 0 && text[head].isLowSurrogate())) + u'…' +
           text.last(tail - (tail > 0 && text[text.size() - tail].isLowSurrogate()));
}

QStringView takeNumber(QStringView text, qsizetype& position)
{
    while (position < text.size() && text[position] == u'0')
        ++position;
    const qsizetype start = position;
    while (position < text.size() && isDigit(text[position]))
        ++position;
    return text.sliced(start, position - start);
}

bool naturalLess(QStringView left, QStringView right)
{
    qsizetype i = 0;
    qsizetype j = 0;
    while (i < left.size() && j < right.size()) {
        if (isDigit(left[i]) && isDigit(right[j])) {
            const QStringView a = takeNumber(left, i);
            const QStringView b = takeNumber(right, j);
            if (a != b)
                return a.size() == b.size() ? a < b : a.size() < b.size();
        } else if (left[i] == right[j] || left[i].toCaseFolded() == right[j].toCaseFolded()) {
            ++i;
            ++j;
        } else {
            return left[i].toCaseFolded() < right[j].toCaseFolded();
        }
    }
    const bool bothEnded = i == left.size() && j == right.size();
    return bothEnded ? left < right : i == left.size();
}

QStringList wordsOf(const QString& identifier)
{
    static const QRegularExpression boundary("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");
    QStringList words = identifier.split(boundary, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = word.toLower();
    return words;
}

} // namespace benchlens
