#include "analysis/benchmark_names.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Each captures the word before the number, the number, and its suffix.
std::vector<QRegularExpressionMatch> numberMatchesIn(const QString& benchmark)
{
    // A number stands alone ("/64", "threads:2", "batch_32", "<8>"); the 2 of "conv2d" is part of a word.
    static const QRegularExpression number(
        R"((?:([A-Za-z]+)[:=_]|(?<=[/_:=<, ]|\dx))(\d++(?:\.\d++)?)([kMG]?)(?=$|[/_>, ]|x\d))");
    static const QStringList harnessSettings = {"iterations", "repeats", "time"};
    std::vector<QRegularExpressionMatch> found;
    for (auto matches = number.globalMatch(benchmark); matches.hasNext() && found.size() < 16;) {
        const QRegularExpressionMatch match = matches.next();
        if (!harnessSettings.contains(match.captured(1)) || !match.captured().contains(u':'))
            found.push_back(match);
    }
    return found;
}

} // namespace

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
    std::vector<NumberInName> parameters;
    for (const QRegularExpressionMatch& match : numberMatchesIn(benchmark)) {
        double value = match.captured(2).toDouble();
        for (qsizetype power = match.capturedLength(3) ? QString("kMG").indexOf(match.captured(3)) : -1; power >= 0;
             --power)
            value *= 1024;
        parameters.push_back({benchmark.first(match.capturedStart(2)) + u'*' + benchmark.sliced(match.capturedEnd()),
                              match.captured(1), value});
    }
    return parameters;
}

FamilyMember memberByNumbers(const QString& benchmark)
{
    FamilyMember member;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : numberMatchesIn(benchmark)) {
        member.family += benchmark.sliced(copied, match.capturedStart(2) - copied) + u'*';
        copied = match.capturedEnd();
        // In "BM_Sort_64" the word is the benchmark's name, and not the number's.
        const QString word = match.captured(1);
        const bool isNamed = !word.isEmpty() && match.capturedStart() > 0 && word == word.toLower() &&
                             std::ranges::count(member.parameters, word, &Parameter::name) == 0;
        member.parameters.push_back({isNamed ? word : "arg" + QString::number(member.parameters.size() + 1),
                                     match.captured(2) + match.captured(3)});
    }
    member.family += benchmark.sliced(copied);
    return member;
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
