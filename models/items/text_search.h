#pragma once

#include <QRegularExpression>

#include <memory>

namespace benchlens {

/// What a user types into a filter box: plain text, or a regular expression, in any case.
QRegularExpression searchPattern(const QString& text);

/// Finds what searchPattern would, in many short texts. QRegularExpression spends most of its time on those preparing
/// each match, so this calls the library behind it and prepares once.
class TextSearch
{
public:
    explicit TextSearch(const QString& typed);
    ~TextSearch();

    bool isIn(const QString& text);

private:
    struct Compiled;

    QRegularExpression m_pattern;
    std::unique_ptr<Compiled> m_compiled;
};

} // namespace benchlens
