#include "base/name_pattern.h"

namespace benchlens {

QString withoutLeadingWildcard(const QString& expression)
{
    static const QRegularExpression wildcard(R"(^\.\*(?=[\w\\\[]|\((?!\*)))");
    return QString(expression).remove(wildcard);
}

NamePattern::NamePattern(const QRegularExpression& expression, std::function<void()> onRunaway)
    : m_typed(expression.pattern())
    , m_expression(withoutLeadingWildcard(m_typed), expression.patternOptions())
    , m_onRunaway(std::move(onRunaway))
{
}

bool NamePattern::isIn(const QString& text) const
{
    if (m_typed.isEmpty())
        return true;
    const QRegularExpressionMatch match = m_expression.match(text);
    if (!match.isValid() && m_onRunaway)
        m_onRunaway();
    return match.hasMatch();
}

} // namespace benchlens
