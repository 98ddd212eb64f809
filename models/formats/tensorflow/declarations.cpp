#include "formats/tensorflow/declarations.h"

#include "base/text.h"
#include "formats/content.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMap>

namespace benchlens {
namespace {

ReadError damagedExtra(const char* extra)
{
    return ReadError(Tr::tr("the extra %1 is not as Benchlens writes it").arg(QString(extra)));
}

} // namespace

// Names are values rather than keys here, or a metric called "tokens" would be masked as a secret.

std::string declarationOf(const DeclaredMeanings& meanings)
{
    QMap<QString, MetricMeaning> sorted;
    for (const auto& [metric, meaning] : meanings.asKeyValueRange())
        sorted.insert(metric.text(), meaning);
    QJsonArray list;
    for (const auto& [metric, meaning] : sorted.asKeyValueRange())
        list.append(QJsonObject{{"name", metric},
                                {"unit", meaning.unit.label.text()},
                                {"direction", directionKey(meaning.better)},
                                {"exact", meaning.isExact}});
    return QJsonDocument(list).toJson(QJsonDocument::Compact).toStdString();
}

std::string declarationOf(const FamilyMember& member)
{
    QJsonArray parameters;
    for (const Parameter& parameter : member.parameters)
        parameters.append(QJsonObject{{"name", parameter.name}, {"value", parameter.value}});
    return QJsonDocument(QJsonObject{{"family", member.family}, {"parameters", parameters}})
        .toJson(QJsonDocument::Compact)
        .toStdString();
}

DeclaredMeanings declaredMeaningsIn(const std::string& json)
{
    const QJsonDocument list = QJsonDocument::fromJson(QByteArray::fromStdString(json));
    if (!list.isArray())
        throw damagedExtra(metricsExtra);
    DeclaredMeanings meanings;
    for (const QJsonValue item : list.array()) {
        const qsizetype place = directionKeys().indexOf(item["direction"].toString());
        if (place < 0 || !item["name"].isString())
            throw damagedExtra(metricsExtra);
        const auto better = static_cast<Direction>(place);
        meanings.insert(Name(item["name"].toString()), {Unit::labelled(item["unit"].toString()), better,
                                                        item["exact"].toBool(), better != Direction::Unknown});
    }
    return meanings;
}

FamilyMember declaredMemberIn(const std::string& json)
{
    const QJsonObject object = QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
    if (!object["family"].isString())
        throw damagedExtra(familyExtra);
    FamilyMember member{object["family"].toString()};
    for (const QJsonValue item : object["parameters"].toArray())
        member.parameters.push_back({item["name"].toString(), item["value"].toString()});
    return member;
}

} // namespace benchlens
