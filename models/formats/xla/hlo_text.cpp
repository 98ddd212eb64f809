#include "formats/xla/hlo_text.h"

#include "results/units.h"

#include <QHash>
#include <QRegularExpression>

#include <numeric>

namespace benchlens {
namespace {

std::vector<HloShape> shapesIn(const QString& text)
{
    static const QRegularExpression shape(R"(\b([a-z]\w*+)\[([\d,<= ]*+)\](\{[^{}]*+\})?)");
    std::vector<HloShape> shapes;
    for (auto matches = shape.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        shapes.push_back({match.captured(1), {}, match.captured(3)});
        for (const QString& dimension : match.captured(2).remove("<=").split(u',', Qt::SkipEmptyParts))
            shapes.back().dimensions.push_back(dimension.toDouble());
    }
    return shapes;
}

/// The place of the bracket that closes the one at `start`; the end of the text if none does.
qsizetype closingOf(const QString& text, qsizetype start)
{
    int depth = 0;
    for (qsizetype i = start; i < text.size(); ++i) {
        depth += (text[i] == u'(') - (text[i] == u')');
        if (depth == 0)
            return i;
    }
    return text.size();
}

} // namespace

double HloShape::elementCount() const
{
    return std::accumulate(dimensions.begin(), dimensions.end(), 1.0, std::multiplies());
}

QString HloShape::size() const
{
    QStringList texts;
    for (const double dimension : dimensions)
        texts.append(exactNumber(dimension));
    return texts.isEmpty() ? "scalar" : texts.join(u'x');
}

QString HloInstruction::attribute(const QString& name) const
{
    static const QRegularExpression value(R"re(\G(?|\{([^{}]*+)\}|\[([^\]]*+)\]|"([^"]*+)"|([^,} ]*+)))re");
    for (const QString& start : {u' ' + name + u'=', u'"' + name + "\":"}) {
        if (const qsizetype place = attributes.indexOf(start); place >= 0)
            return value.match(attributes, place + start.size()).captured(1).remove(u'"');
    }
    return {};
}

std::vector<HloInstruction> parseHlo(const QString& hlo)
{
    static const QRegularExpression head(
        R"(^\s*+(ROOT )?(?:%?([\w.-]++) = )?([^=]*?(?:<=[^=]*?)*?[\]})]) ([a-z][\w-]*+)\()");
    std::vector<HloInstruction> instructions;
    QHash<QString, HloShape> shapesByName;
    for (const QString& line : hlo.split(u'\n')) {
        const QRegularExpressionMatch match = head.match(line.left(4000));
        HloInstruction instruction{shapesIn(match.captured(3)), match.captured(4)};
        if (instruction.results.empty())
            continue;
        const qsizetype end = closingOf(line, match.capturedEnd() - 1);
        const QString operands = line.mid(match.capturedEnd(), end - match.capturedEnd());
        instruction.operands = shapesIn(operands);
        // Newer texts name their operands without repeating the shapes.
        for (const QString& name : instruction.operands.empty() ? operands.split(u',') : QStringList()) {
            if (const auto known = shapesByName.constFind(name.trimmed().remove(u'%')); known != shapesByName.cend())
                instruction.operands.push_back(*known);
        }
        instruction.attributes = line.mid(end + 1).remove(u'\\');
        instruction.isRoot = match.capturedLength(1) > 0;
        if (match.capturedLength(2) > 0)
            shapesByName.insert(match.captured(2), instruction.results.front());
        instructions.push_back(std::move(instruction));
    }
    return instructions;
}

} // namespace benchlens
