#include "items/text_search.h"

#include "base/name_pattern.h"
#include "base/text.h"

#include <bit>

namespace benchlens {

QRegularExpression searchPattern(const QString& text)
{
    const QString literal = QRegularExpression::escape(text);
    const bool isExpression = literal != text && QRegularExpression(text).isValid();
    return QRegularExpression(isExpression ? literal + u'|' + withoutLeadingWildcard(text) : literal,
                              QRegularExpression::CaseInsensitiveOption);
}

QString tooSlowText()
{
    return Tr::tr("This expression would take too long. Use fewer repeats, and none inside another as in (a+)+.");
}

TextSearch::TextSearch(const QString& typed)
    : m_pattern(searchPattern(typed).pattern())
    , m_plainText(m_pattern == QRegularExpression::escape(typed) ||
                          typed.contains(QRegularExpression(R"(\A[\w /:=<>,-]*\z)"))
                      ? std::optional(QStringMatcher(typed, Qt::CaseInsensitive))
                      : std::nullopt)
{
}

bool TextSearch::isIn(const QString& text)
{
    if (m_plainText)
        return m_plainText->pattern().isEmpty() || m_plainText->indexIn(text) >= 0;
    if (m_hasGivenUp)
        return false;
    // The limit is part of the expression, and a longer text needs a higher one.
    const size_t length = std::bit_ceil(std::clamp<size_t>(text.size(), 256, 1 << 19));
    QRegularExpression& limited = m_byLength[length];
    if (limited.pattern().isEmpty())
        limited = QRegularExpression(QString("(*LIMIT_MATCH=%1)").arg(20 * length) + m_pattern,
                                     QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = limited.match(text);
    m_hasGivenUp = !match.isValid() && text.isValidUtf16();
    return match.isValid() || m_hasGivenUp ? match.hasMatch() : isIn(QString::fromUtf8(text.toUtf8()));
}

} // namespace benchlens
