#pragma once

#include "analysis/side.h"

namespace benchlens {

enum class Impact : std::uint8_t { None, Low, High };

/// "high", as JSON gives it.
const char* impactKey(Impact impact);

/// What the runs of one side say under one key.
struct SideSetting {
    std::vector<Setting> variants; ///< distinct, in order of their text
    bool isUnset = false;          ///< some run recorded the whole group (its environment, say) without this key

    bool isKnown() const { return isUnset || !variants.empty(); }
    /// Empty where not known.
    QString display(Secrets secrets) const;
};

struct ConfigurationField {
    Name key;
    std::vector<SideSetting> values; ///< one for each side
    size_t firstKnown = 0;           ///< the first side that recorded it
    bool differs = false;            ///< among the sides that recorded it
    Impact impact = Impact::None;
    bool isVaried = false; ///< the sides are of an experiment, and differ in it on purpose

    bool isRecordedByAll() const;
    /// For flags and arguments: "added -O3; removed -O2", against the first side that has any. Otherwise the value.
    QString displayAgainstFirst(size_t side, Secrets secrets) const;
};

/// Every key that any side has, in order of key.
std::vector<ConfigurationField> diffConfigurations(std::span<const Side> sides);

/// "cpu.governor (performance → powersave), build.mode and 2 more"; empty if nothing of high impact differs.
QString weightyDifferences(std::span<const ConfigurationField> fields);

} // namespace benchlens
