#include "results/configuration.h"

#include "base/limits.h"
#include "base/text.h"
#include "results/units.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

constexpr QChar itemSeparator = u'\x1f';

} // namespace

QStringList Setting::items(Secrets secrets) const
{
    if (value.isEmpty())
        return {};
    QStringList all = value.split(itemSeparator);
    if (secrets == Secrets::Shown)
        return all;
    all = maskedArguments(all);
    for (QString& item : all)
        item = masked(key.text(), item);
    return all;
}

QString Setting::display(Secrets secrets) const
{
    if (kind == Kind::Bytes)
        return formatValue(value.toDouble(), Unit::bytes());
    if (kind == Kind::List) {
        const QStringList all = items(secrets);
        const bool hasSpaces = std::ranges::any_of(all, [](const QString& item) { return item.contains(u' '); });
        return all.isEmpty() ? Tr::tr("none") : all.join(hasSpaces ? "; " : " ");
    }
    return masked(key.text(), value, secrets);
}

Setting Setting::withoutSecrets() const
{
    return {key, kind == Kind::List ? items(Secrets::Masked).join(itemSeparator) : masked(key.text(), value), kind};
}

void Configuration::set(const QString& key, const QString& value)
{
    store({Name(key), value});
}

void Configuration::setIfGiven(const QString& key, const QString& value)
{
    if (!value.isEmpty())
        set(key, value);
}

void Configuration::setIfGiven(const QString& key, double value)
{
    if (value > 0)
        set(key, exactNumber(value));
}

void Configuration::setBytes(const QString& key, qint64 bytes)
{
    if (bytes > 0)
        store({Name(key), QString::number(bytes), Setting::Kind::Bytes});
}

void Configuration::setList(const QString& key, const QStringList& items)
{
    store({Name(key), items.join(itemSeparator), Setting::Kind::List});
}

void Configuration::setDevices(const QString& key, QStringList items)
{
    items.removeAll(QString());
    items.sort();
    if (!items.isEmpty())
        setList(key, items);
}

void Configuration::setAll(const QString& key, const Field& field)
{
    keyLimit.check(key.size()); // which every key below it repeats
    if (field.isScalar()) {
        set(key, field.value);
    } else if (field.kind == Field::Kind::List && std::ranges::all_of(field.children, &Field::isScalar)) {
        QStringList items;
        for (const Field& item : field.children)
            items.append(item.value);
        setList(key, items);
    } else {
        int index = 0;
        for (const Field& child : field.children)
            setAll(key + u'.' + (child.name.isEmpty() ? asText(index++) : child.name), child);
    }
}

void Configuration::store(Setting setting)
{
    settingLimit.check(std::ssize(m_settings) + 1);
    // Run after run has the same values, which then share one copy.
    constexpr qsizetype longestShared = 200;
    thread_local std::array<QString, 512> recent;
    if (setting.value.size() <= longestShared) {
        QString& shared = recent.at(qHash(setting.value) % recent.size());
        if (shared != setting.value)
            shared = setting.value;
        setting.value = shared;
    }
    if (const auto [place, isNew] = m_settings.insert(setting); !isNew)
        m_settings.insert(m_settings.erase(place), setting);
}

const Setting* Configuration::find(Name key) const
{
    const auto place = m_settings.find({key});
    return place != m_settings.end() ? &*place : nullptr;
}

QString Configuration::text(const char* key) const
{
    const Setting* setting = find(Name(key));
    return setting ? setting->value : QString();
}

} // namespace benchlens
