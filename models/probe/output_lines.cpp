#include "probe/output_lines.h"

#include <QRegularExpression>

namespace benchlens {

QString OutputLines::take(const QByteArray& bytes, bool hasEnded)
{
    constexpr qsizetype longest = 1 << 16;
    const QString text = m_unfinished + m_decode(bytes);
    const qsizetype end = hasEnded ? text.size() : std::max(text.lastIndexOf(u'\n'), text.lastIndexOf(u'\r')) + 1;
    m_unfinished = text.sliced(end).left(longest);

    static const QRegularExpression border("-----(BEGIN|END) [A-Z ]*PRIVATE KEY( BLOCK)?-----");
    QString shown;
    qsizetype from = 0;
    for (const QRegularExpressionMatch& match : border.globalMatch(text.first(end))) {
        if (!m_isInKey)
            shown += text.sliced(from, match.capturedStart() - from) + "********";
        m_isInKey = match.captured(1) == "BEGIN";
        from = match.capturedEnd();
    }
    return lastLines(m_isInKey ? shown : shown + text.sliced(from, end - from), longest);
}

QString lastLines(const QString& text, qsizetype length)
{
    if (text.size() <= length)
        return text;
    static const QRegularExpression lineBreak("[\\n\\r]"); // a progress bar has only the second
    const qsizetype lineEnd = text.indexOf(lineBreak, text.size() - length - 1);
    return lineEnd < 0 ? QString() : text.sliced(lineEnd + 1);
}

} // namespace benchlens
