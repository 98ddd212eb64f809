#include "analysis/benchmark_names.h"

#include <algorithm>

namespace benchlens {

QString stemOf(const QString& benchmark)
{
    const auto* end = std::ranges::find_if(benchmark, [](QChar each) { return QStringView(u"/<[(").contains(each); });
    return end == benchmark.begin() ? benchmark : benchmark.first(end - benchmark.begin());
}

QRegularExpression wildcardExpression(const QString& pattern)
{
    QStringList pieces = pattern.split(u'*');
    for (QString& piece : pieces)
        piece = QRegularExpression::escape(piece);
    const QString body = pieces.size() == 1 ? pieces.front() + "((?:[/<].*)?)" : pieces.join("(.*)");
    return QRegularExpression(QRegularExpression::anchoredPattern(body),
                              QRegularExpression::DotMatchesEverythingOption);
}

std::vector<NumberInName> numbersInName(const QString& benchmark)
{
    // A number stands alone ("/64", "threads:2", "batch_32", "<8>"); the 2 of "conv2d" is part of a word.
    static const QRegularExpression number(
        R"((?:([A-Za-z]+)[:=_]|(?<=[/_:=<, ]|\dx))(\d++(?:\.\d++)?)([kMG]?)(?=$|[/_>, ]|x\d))");
    static const QStringList harnessSettings = {"iterations", "repeats", "time"};
    std::vector<NumberInName> parameters;
    for (auto matches = number.globalMatch(benchmark); matches.hasNext() && parameters.size() < 16;) {
        const QRegularExpressionMatch match = matches.next();
        if (harnessSettings.contains(match.captured(1)) && match.captured().contains(u':'))
            continue;
        double value = match.captured(2).toDouble();
        for (qsizetype power = match.capturedLength(3) ? QString("kMG").indexOf(match.captured(3)) : -1; power >= 0;
             --power)
            value *= 1024;
        parameters.push_back({benchmark.first(match.capturedStart(2)) + u'*' + benchmark.sliced(match.capturedEnd()),
                              match.captured(1), value});
    }
    return parameters;
}

std::optional<NameRule> NameRule::parse(const QString& text)
{
    const QString separator = text.contains("=>") ? "=>" : "=";
    const QString oldName = text.section(separator, 0, 0).trimmed();
    const QString newName = text.section(separator, 1).trimmed();
    if (oldName.isEmpty() || newName.isEmpty() || oldName.count(u'*') != newName.count(u'*'))
        return {};
    NameRule rule;
    rule.m_text = text;
    rule.m_old = wildcardExpression(oldName);
    rule.m_newPieces = newName.split(u'*');
    rule.m_new = wildcardExpression(newName);
    return rule;
}

std::optional<QString> NameRule::renamed(const QString& oldName) const
{
    const QRegularExpressionMatch match = m_old.match(oldName);
    if (!match.hasMatch())
        return {};
    QString name;
    for (int i = 0; i < m_newPieces.size(); ++i)
        name += m_newPieces[i] + match.captured(i + 1);
    return name;
}

} // namespace benchlens
