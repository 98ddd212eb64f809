#include "items/short_names.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

constexpr qsizetype longestShortened = 600; // the search is quadratic in the words

bool startsWord(QChar before, QChar character)
{
    const auto isSign = [](QChar each) { return each.unicode() < 0x100 && !each.isLetterOrNumber() && each != u'+'; };
    const bool endsWord = !isSign(before) || QStringView(u">)]").contains(before);
    return (endsWord && isSign(character)) || (before.isLower() && character.isUpper());
}

/// Each word with the punctuation before it.
QStringList wordsWithSigns(const QString& name)
{
    QStringList words;
    qsizetype start = 0;
    for (qsizetype i = 1; i <= name.size(); ++i) {
        if (i == name.size() || startsWord(name[i - 1], name[i])) {
            words.append(name.sliced(start, i - start));
            start = i;
        }
    }
    return words;
}

bool endsInLongNumber(QStringView text)
{
    constexpr qsizetype digits = 3;
    return text.size() >= digits && std::ranges::all_of(text.last(digits), [](QChar each) { return each.isDigit(); });
}

QString withGaps(const QStringList& words, const std::vector<bool>& isDropped)
{
    QString text;
    for (qsizetype place = 0; place < words.size(); ++place) {
        if (!isDropped[place])
            text += words[place];
        else if (endsInLongNumber(text) && !words[place].front().isLetter())
            text += words[place].front() + QString("…"); // or the number would seem to go on
        else if (!text.endsWith(u'…'))
            text += u'…';
    }
    return text;
}

} // namespace

ShortNames::ShortNames(const QStringList& names)
{
    for (const QString& name : QSet(names.begin(), names.end())) {
        QStringList words = wordsWithSigns(name.left(longestShortened));
        size_t start = 0;
        for (const QString& word : words + QStringList{QString()}) {
            if (const auto next = m_nextWords.find(start); next == m_nextWords.end())
                m_nextWords.insert(start, word);
            else if (*next != word)
                next->reset();
            start = qHashMulti(start, word);
        }
        words.removeDuplicates();
        for (const QString& word : std::as_const(words))
            ++m_nameCounts[word];
    }
}

QString ShortNames::of(const QString& name, const std::function<bool(const QString&)>& fits) const
{
    if (name.size() > longestShortened || fits(name))
        return name;
    const QStringList words = wordsWithSigns(name);
    std::vector<int> spare;
    size_t start = 0;
    for (int place = 0; place < words.size(); ++place) {
        if (m_nextWords.value(start).has_value())
            spare.push_back(place);
        start = qHashMulti(start, words[place]);
    }
    // The first word says what kind of thing it is, so it goes last.
    std::ranges::sort(spare, std::greater(),
                      [&](int place) { return std::tuple(place > 0, m_nameCounts.value(words[place]), place); });
    if (std::ssize(spare) == words.size())
        spare.pop_back();
    std::vector<bool> isDropped(words.size());
    for (const int place : spare) {
        isDropped[place] = true;
        if (fits(withGaps(words, isDropped)))
            break;
    }
    // The last word to go may have made room for shorter ones.
    for (int place = 0; place < words.size(); ++place) {
        if (isDropped[place] && (place == 0 || !isDropped[place - 1])) {
            isDropped[place] = false;
            isDropped[place] = !fits(withGaps(words, isDropped));
        }
    }
    return withGaps(words, isDropped);
}

QString sharedEndingOf(const Table& table, std::span<const int> rows)
{
    constexpr qsizetype shortest = 8; // less is not worth a look at the header
    if (!table.benchmark || !table.parents.empty() || rows.empty())
        return {};
    const QString first = table.columns.front().text(rows.front());
    qsizetype length = first.size();
    bool areSeveral = false;
    for (auto row = rows.begin(); row != rows.end() && length >= shortest; ++row) {
        const QString name = table.columns.front().text(*row);
        areSeveral |= name != first;
        length =
            std::mismatch(first.rbegin(), first.rbegin() + length, name.rbegin(), name.rend()).first - first.rbegin();
    }
    static const QRegularExpression border(R"((/| \[| · ).*)");
    const QString ending = border.match(first.right(length)).captured();
    return areSeveral && ending.size() >= shortest ? ending : QString();
}

QString titleWithEnding(const QString& title, const QString& ending)
{
    return ending.isEmpty() ? title : title + " …" + ending;
}

} // namespace benchlens
