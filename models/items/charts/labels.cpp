#include "items/charts/labels.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>

namespace benchlens {
namespace {

/// Each word with the punctuation before it.
QStringList partsOf(const QString& label)
{
    static const QRegularExpression border(R"((?<=\w)(?=\W))");
    return label.split(border);
}

QString withoutSharedParts(const QStringList& parts, const QList<QStringList>& family)
{
    QString text = parts.front();
    for (qsizetype place = 1; place < parts.size(); ++place) {
        const QString& part = parts[place];
        const bool isShared = std::ranges::all_of(family, [&](const QStringList& other) {
            return other.size() == parts.size() ? other[place] == part : other.count(part) >= parts.count(part);
        });
        if (!isShared)
            text += part;
        else if (!text.endsWith(u'…'))
            text += u'…';
    }
    return text;
}

} // namespace

QStringList tellingLabels(const QStringList& labels, const std::function<bool(const QString&)>& fits)
{
    constexpr qsizetype longest = 2000; // the search is quadratic in the parts
    QHash<QString, QList<QStringList>> families;
    for (const QString& label : labels) {
        if (label.size() <= longest && !fits(label)) {
            const QStringList parts = partsOf(label);
            families[parts.front()].append(parts);
        }
    }
    QStringList shortened;
    for (const QString& label : labels) {
        const QStringList parts = partsOf(label.left(longest + 1));
        const QList<QStringList> family = families.value(parts.front());
        const qsizetype alike = family.count(parts);
        shortened.append(alike > 0 && alike < family.size() ? withoutSharedParts(parts, family) : label);
    }
    return shortened;
}

} // namespace benchlens
