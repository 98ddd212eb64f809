#pragma once

#include <QRegularExpression>
#include <QStringMatcher>

#include <map>
#include <optional>

namespace benchlens {

/// What a user types into a filter box: plain text, or a regular expression, in any case.
QRegularExpression searchPattern(const QString& text);

/// What an empty table says once a search has given up.
QString tooSlowText();

/// Finds what searchPattern would in many texts, with a limit on the work for each.
class TextSearch
{
public:
    explicit TextSearch(const QString& typed);

    bool isIn(const QString& text);
    /// An expression such as `(a+)+b` can take hours. Once one has run away, it is found in no further text.
    bool hasGivenUp() const { return m_hasGivenUp; }

private:
    QString m_pattern;
    std::optional<QStringMatcher> m_plainText; ///< several times as fast as an expression
    std::map<size_t, QRegularExpression> m_byLength;
    bool m_hasGivenUp = false;
};

} // namespace benchlens
