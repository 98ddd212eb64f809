#pragma once

#include "results/run.h"

#include <QSet>

namespace benchlens {

/// Empty only where the run does not record the setting.
QString settingText(const Run& run, Name key);

/// How many settings differ. Other words count before other numbers, since a later run may bring a newer version.
struct SettingDifferences {
    int inWords = 0;
    int inAll = 0;

    auto operator<=>(const SettingDifferences&) const = default;
};

SettingDifferences differencesIn(const QSet<Name>& keys, const Run& one, const Run& other);

} // namespace benchlens
