#pragma once

#include <QRegularExpression>

#include <memory>

namespace benchlens {

/// What a user types into a filter box: plain text, or a regular expression, in any case.
QRegularExpression searchPattern(const QString& text);

/// What an empty table says once a search has given up.
QString tooSlowText();

/// Finds what searchPattern would, in many short texts. QRegularExpression spends most of its time on those preparing
/// each match, so this calls the library behind it and prepares once, which is three times as fast.
class TextSearch
{
public:
    explicit TextSearch(const QString& typed);
    ~TextSearch();

    bool isIn(const QString& text);
    /// An expression such as `(a+)+b` can take hours. Once one has run away, it is found in no further text.
    bool hasGivenUp() const { return m_hasGivenUp; }

private:
    struct Compiled;

    QRegularExpression m_pattern;
    std::unique_ptr<Compiled> m_compiled;
    bool m_hasGivenUp = false;
};

} // namespace benchlens
