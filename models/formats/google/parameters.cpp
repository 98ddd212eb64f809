#include "formats/google/parameters.h"

#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

void addParameter(FamilyMember& member, const QString& name, const QString& value)
{
    QString unique = name;
    for (int number = 2; std::ranges::count(member.parameters, unique, &Parameter::name) > 0; ++number)
        unique = name + QString::number(number);
    member.parameters.push_back({unique, value});
}

} // namespace

FamilyMember parseGoogleName(const QString& benchmark)
{
    static const QRegularExpression namesake(R"( #\d+$)");
    static const QRegularExpression setting(
        "^((iterations|repeats|min_time|min_warmup_time):.*|(real|manual|process)_time)$");
    static const QRegularExpression named(R"(^([^:<(=]+)[:=](?!:)(.+)$)");
    static const QRegularExpression number(R"(^-?\d+(\.\d+)?[kMG]?$)");
    static const QRegularExpression instance("^([^<]+)<(.+)>$");
    constexpr int mostParts = 64;

    FamilyMember member;
    QStringList family;
    int templateCount = 0;
    int argumentCount = 0;
    const QString suffix = namesake.match(benchmark).captured();
    if (benchmark.count(u'/') + benchmark.count(u',') > mostParts)
        return {benchmark};
    for (const QString& part : nameParts(benchmark.chopped(suffix.size()))) {
        const bool isFirst = family.isEmpty();
        if (!isFirst && part.contains(setting))
            continue;
        if (const auto pair = named.match(part); !isFirst && pair.hasMatch()) {
            ++argumentCount;
            addParameter(member, pair.captured(1), pair.captured(2));
        } else if (!isFirst && (argumentCount > 0 || part.contains(number))) {
            addParameter(member, "arg" + QString::number(++argumentCount), part);
        } else if (const auto match = instance.match(part); match.hasMatch()) {
            family.append(match.captured(1));
            for (const QString& type : nameParts(match.captured(2), u','))
                addParameter(member, u'T' + QString::number(++templateCount), type.trimmed());
        } else {
            family.append(part); // a fixture's method, or a captured case
        }
    }
    member.family = family.join(u'/') + suffix;
    return member;
}

} // namespace benchlens
