#include "results/configuration.h"

#include "base/limits.h"
#include "base/text.h"
#include "results/units.h"

#include <algorithm>
#include <array>

namespace benchlens {
namespace {

constexpr QChar itemSeparator = u'\x1f';
constexpr qsizetype longestSharedValue = 200;

/// Run after run gives a key the same value, and they then share one copy of it.
QString& recentValueOf(Name key)
{
    thread_local std::array<QString, 1024> recent;
    return recent.at(qHash(key) % recent.size());
}

const Setting* firstNotBefore(const QList<Setting>& settings, Name key)
{
    return std::partition_point(settings.data(), settings.data() + settings.size(),
                                [&](const Setting& each) { return each.key != key && each.key.text() < key.text(); });
}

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

void Configuration::set(Name key, std::string_view utf8)
{
    if (const QString& recent = recentValueOf(key); QAnyStringView::equal(recent, QUtf8StringView(utf8)))
        insert({key, recent});
    else
        store({key, asText(utf8)});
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
    if (setting.value.size() <= longestSharedValue) {
        QString& recent = recentValueOf(setting.key);
        if (recent != setting.value)
            recent = setting.value;
        setting.value = recent;
    }
    insert(std::move(setting));
}

void Configuration::insert(Setting setting)
{
    settingLimit.check(m_settings.size() + 1);
    const qsizetype place = firstNotBefore(m_settings, setting.key) - m_settings.constData();
    if (place < m_settings.size() && m_settings.at(place).key == setting.key)
        m_settings[place] = std::move(setting);
    else
        m_settings.insert(place, std::move(setting));
}

const Setting* Configuration::find(Name key) const
{
    const Setting* found = firstNotBefore(m_settings, key);
    return found != m_settings.data() + m_settings.size() && found->key == key ? found : nullptr;
}

QString Configuration::text(const char* key) const
{
    const Setting* setting = find(Name(key));
    return setting ? setting->value : QString();
}

} // namespace benchlens
