#include "analysis/machines/configuration_diff.h"

#include "analysis/machines/impact.h"
#include "base/text.h"
#include "results/experiment.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

/// Groups that a writer records whole, so that a missing key is a fact.
constexpr std::array wholeGroups = {"env.", "run.flags.", "cache.", "device."};

bool recordsGroup(const Run& run, const QString& group)
{
    // An empty environment leaves no trace, but is recorded with the arguments.
    if (group == "env." && run.configuration.find(Name("run.arguments")))
        return true;
    return std::ranges::any_of(run.configuration.settings(),
                               [&](const Setting& setting) { return setting.key.text().startsWith(group); });
}

using Fields = std::map<QString, ConfigurationField>;

/// The texts about the set-up on which all benchmarks of the run agree.
std::vector<Setting> extrasOf(const Run& run)
{
    QHash<Name, std::optional<QString>> agreed;
    for (const Benchmark& benchmark : run.measurements.benchmarks()) {
        for (const auto& [key, value] : run.measurements.detail(benchmark).attributes)
            agreed.insert(key, agreed.value(key, value) == value ? std::optional(value) : std::nullopt);
    }
    std::vector<Setting> extras;
    for (const auto& [key, value] : agreed.asKeyValueRange()) {
        if (value && describesSetup(key))
            extras.push_back({Name("extra." + key.text()), *value});
    }
    return extras;
}

void addSide(Fields& fields, const Side& side, size_t place, size_t sideCount)
{
    QSet<std::pair<Name, QString>> seen;
    const auto add = [&](const Setting& setting) {
        if (seen.contains({setting.key, setting.value}))
            return;
        seen.insert({setting.key, setting.value});
        ConfigurationField& field = fields[setting.key.text()];
        field.key = setting.key;
        field.values.resize(sideCount);
        field.values[place].variants.push_back(setting);
    };
    for (const RunPtr& run : side.runs) {
        std::ranges::for_each(run->configuration.settings(), add);
        std::ranges::for_each(extrasOf(*run), add);
    }
}

void markUnset(Fields& fields, const Side& side, size_t place)
{
    QHash<Name, int> runsWithKey;
    for (const RunPtr& run : side.runs) {
        for (const Setting& setting : run->configuration.settings())
            ++runsWithKey[setting.key];
    }
    for (const QString group : wholeGroups) {
        const auto recording =
            std::ranges::count_if(side.runs, [&](const RunPtr& run) { return recordsGroup(*run, group); });
        for (auto each = fields.lower_bound(group); each != fields.end() && each->first.startsWith(group); ++each)
            each->second.values[place].isUnset = runsWithKey.value(each->second.key) < recording;
    }
}

bool areEqual(const SideSetting& first, const SideSetting& second)
{
    return first.isUnset == second.isUnset &&
           std::ranges::equal(first.variants, second.variants, {}, &Setting::value, &Setting::value);
}

void assess(ConfigurationField& field)
{
    for (SideSetting& value : field.values)
        std::ranges::sort(value.variants, naturalLess, [](const Setting& each) { return QStringView(each.value); });
    field.firstKnown = std::ranges::find_if(field.values, &SideSetting::isKnown) - field.values.begin();
    const SideSetting& first = field.values[field.firstKnown];
    field.differs = std::ranges::any_of(field.values,
                                        [&](const auto& value) { return value.isKnown() && !areEqual(first, value); });
    if (field.differs)
        field.impact = impactOf(field);
}

/// The items of `items` that `other` lacks, counting repeats.
QStringList surplus(const QStringList& items, const QStringList& masked, const QStringList& other, const QString& mark)
{
    QHash<QString, int> available;
    for (const QString& item : other)
        ++available[item];
    QStringList result;
    for (qsizetype i = 0; i < items.size(); ++i) {
        if (--available[items[i]] < 0)
            result.append(mark + masked.value(i));
    }
    return result;
}

} // namespace

const char* impactKey(Impact impact)
{
    return impact == Impact::High ? "high" : impact == Impact::Low ? "low" : "none";
}

QString SideSetting::display(Secrets secrets) const
{
    // Where many sides have settings of their own, nearly all cells are this one.
    static const QString notSet = Tr::tr("(not set)");
    if (variants.empty())
        return isUnset ? notSet : QString();
    QStringList texts;
    for (const Setting& setting : variants) {
        const QString text = setting.display(secrets);
        texts.append(text.isEmpty() ? Tr::tr("(empty)") : text);
    }
    if (isUnset)
        texts.append(notSet);
    texts.removeDuplicates();
    return listed(texts);
}

bool ConfigurationField::isRecordedByAll() const
{
    return std::ranges::all_of(values, &SideSetting::isKnown);
}

QString ConfigurationField::displayAgainstFirst(size_t side, Secrets secrets) const
{
    const SideSetting& first = values[firstKnown];
    const SideSetting& own = values[side];
    if (first.variants.size() != 1 || own.variants.size() != 1 || first.isUnset || own.isUnset || areEqual(first, own))
        return own.display(secrets);
    const Setting& before = first.variants.front();
    const Setting& after = own.variants.front();
    if (!holdsFlags(after)) {
        QString text = own.display(secrets);
        if (text != first.display(secrets))
            return text;
        return after.kind == Setting::Kind::Bytes
                   ? Tr::tr("%1 (%2)").arg(
                         text, formatDifference(after.value.toDouble() - before.value.toDouble(), Unit::bytes()))
                   : Tr::tr("%1 (differs)").arg(text);
    }
    const QStringList oldFlags = flagsOf(before, Secrets::Shown);
    const QStringList newFlags = flagsOf(after, Secrets::Shown);
    const QStringList changes = surplus(newFlags, flagsOf(after, secrets), oldFlags, Tr::tr("added") + u' ') +
                                surplus(oldFlags, flagsOf(before, secrets), newFlags, Tr::tr("removed") + u' ');
    return changes.isEmpty() ? Tr::tr("the same, in another order") : changes.join("; ");
}

std::vector<ConfigurationField> diffConfigurations(std::span<const Side> sides)
{
    Fields fields;
    for (size_t place = 0; place < sides.size(); ++place)
        addSide(fields, sides[place], place, sides.size());
    for (size_t place = 0; place < sides.size(); ++place)
        markUnset(fields, sides[place], place);
    const auto labels = fields.find(experimentSideKey);
    const bool areOfExperiment =
        labels != fields.end() && !areEqual(labels->second.values.front(), labels->second.values.back());
    const QStringList varied =
        areOfExperiment ? sharedSettingOf(runsOf(sides), experimentVariesKey).split(u' ') : QStringList();
    for (const char* bookkeeping : {experimentSideKey, experimentPlaceKey, experimentVariesKey})
        fields.erase(bookkeeping);
    // A sweep's value already shows as a variable or an argument.
    std::erase_if(fields, [](const auto& each) { return each.first.startsWith(sweepPrefix); });
    std::vector<ConfigurationField> all;
    for (auto& [key, field] : fields) {
        assess(field);
        field.isVaried = field.differs && varied.contains(key);
        field.impact = field.isVaried ? Impact::High : field.impact;
        all.push_back(std::move(field));
    }
    return all;
}

QString weightyDifferences(std::span<const ConfigurationField> fields)
{
    QStringList names;
    for (const ConfigurationField& field : fields) {
        if (field.impact != Impact::High)
            continue;
        const QString change =
            field.values.front().display(Secrets::Masked) + " → " + field.values.back().display(Secrets::Masked);
        names.append(
            change.size() <= 40
                ? (change.contains(u'(') ? Tr::tr("%1 from %2") : Tr::tr("%1 (%2)")).arg(field.key.text(), change)
                : field.key.text());
    }
    return listed(names);
}

} // namespace benchlens
