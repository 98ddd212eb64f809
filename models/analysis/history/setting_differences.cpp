#include "analysis/history/setting_differences.h"

#include "base/text.h"

namespace benchlens {

QString settingText(const Run& run, Name key)
{
    const Setting* setting = run.configuration.find(key);
    return setting ? u'=' + setting->value : QString();
}

SettingDifferences differencesIn(const QSet<Name>& keys, const Run& one, const Run& other)
{
    SettingDifferences counts;
    for (const Name key : keys) {
        counts.inWords += settingText(one, key).removeIf(isDigit) != settingText(other, key).removeIf(isDigit);
        counts.inAll += settingText(one, key) != settingText(other, key);
    }
    return counts;
}

} // namespace benchlens
