#include "items/tables/machines_table.h"

#include "base/text.h"
#include "items/table_text.h"

#include <algorithm>

namespace benchlens {
namespace {

struct SettingLine {
    QString label;
    const ConfigurationField* field = nullptr; ///< null for a heading
};

QString headingOf(const QString& key)
{
    static const QHash<QString, const char*> headings = {{"host", QT_TRANSLATE_NOOP("Tr", "Host")},
                                                         {"platform", QT_TRANSLATE_NOOP("Tr", "Platform")},
                                                         {"cpu", QT_TRANSLATE_NOOP("Tr", "CPU")},
                                                         {"cache", QT_TRANSLATE_NOOP("Tr", "Caches")},
                                                         {"cache_sharing", QT_TRANSLATE_NOOP("Tr", "Caches")},
                                                         {"memory", QT_TRANSLATE_NOOP("Tr", "Memory")},
                                                         {"gpu", QT_TRANSLATE_NOOP("Tr", "GPUs")},
                                                         {"device", QT_TRANSLATE_NOOP("Tr", "Devices")},
                                                         {"build", QT_TRANSLATE_NOOP("Tr", "Build")},
                                                         {"run", QT_TRANSLATE_NOOP("Tr", "Run")},
                                                         {"env", QT_TRANSLATE_NOOP("Tr", "Environment")},
                                                         {"version", QT_TRANSLATE_NOOP("Tr", "Versions")},
                                                         {"context", QT_TRANSLATE_NOOP("Tr", "Context")},
                                                         {"package", QT_TRANSLATE_NOOP("Tr", "Packages")}};
    return Tr::tr(headings.value(key.section(u'.', 0, 0), QT_TRANSLATE_NOOP("Tr", "Other")));
}

std::vector<const ConfigurationField*> shownFields(const Machines& machines, const MachinesView& view)
{
    std::vector<const ConfigurationField*> fields;
    for (const ConfigurationField& field : machines.fields) {
        if ((field.differs || view.showsAll || machines.sides.size() == 1) && view.keys.isIn(field.key.text()))
            fields.push_back(&field);
    }
    return fields;
}

/// Sizes stay exact. A side whose runs disagree gives a list of what they say.
QJsonValue jsonValue(const SideSetting& value, Secrets secrets)
{
    QJsonArray variants;
    for (const Setting& setting : value.variants)
        variants.append(setting.kind == Setting::Kind::Bytes ? setting.value : setting.display(secrets));
    if (value.isUnset && !variants.isEmpty())
        variants.append(QJsonValue());
    return variants.size() > 1 ? variants : variants.isEmpty() ? QJsonValue() : variants.first();
}

Table tableOf(std::vector<SettingLine> lines, const MachinesPtr& machines, Secrets secrets)
{
    using Row = const SettingLine&;
    const ItemAccess of(std::move(lines), machines);
    Table table{.rowCount = of.count(), .columns = {{Tr::tr("Setting"), of(&SettingLine::label)}}};
    table.name = of([](Row line) { return line.field ? line.field->key.text() : line.label; });
    table.data = {{"key", table.name}};
    const QString notRecorded = Tr::tr("(not recorded)");
    for (size_t side = 0; side < machines->sides.size(); ++side) {
        const auto text = of([=](Row line) {
            if (!line.field)
                return QString();
            return line.field->values[side].isKnown() ? line.field->displayAgainstFirst(side, secrets) : notRecorded;
        });
        const auto tone = of([=](Row line) {
            return line.field && line.field->values[side].variants.empty() ? Tone::Muted : Tone::Plain;
        });
        table.columns.push_back({machines->sides[side].name, text, {}, tone});
        table.data.push_back({machines->sides[side].name,
                              of([=](Row line) { return orNull(line.field->values[side].display(secrets)); })});
    }
    if (machines->sides.size() > 1) {
        table.columns.push_back(
            {Tr::tr("Difference"),
             of([](Row line) { return line.field ? impactText(*line.field) : QString(); }),
             of([](Row line) { return line.field ? static_cast<double>(line.field->impact) : notANumber; }),
             of([](Row line) {
                 return !line.field || line.field->impact != Impact::High ? Tone::Muted
                        : line.field->isVaried                            ? Tone::Plain
                                                                          : Tone::Bad;
             }),
             {},
             true});
    }
    table.data.push_back({"differs", of([](Row line) { return line.field->differs; })});
    table.data.push_back({"impact", of([](Row line) { return impactKey(line.field->impact); })});
    table.isGroup = of([](Row line) { return !line.field; });
    table.searchesAllColumns = true;
    return table;
}

} // namespace

QString impactText(const ConfigurationField& field)
{
    if (field.isVaried)
        return Tr::tr("varied by the experiment");
    if (field.differs)
        return field.impact == Impact::High ? Tr::tr("may affect timings") : Tr::tr("incidental");
    return field.isRecordedByAll() ? QString() : Tr::tr("unknown");
}

QString Machines::summary() const
{
    if (fields.empty())
        return Tr::tr("These files record nothing about their machine, build or invocation.");
    if (sides.size() < 2)
        return counted(std::ssize(fields), Tr::tr("setting is recorded."), Tr::tr("settings are recorded."));
    const auto varied = std::ranges::count(fields, true, &ConfigurationField::isVaried);
    const auto weighty = std::ranges::count(fields, Impact::High, &ConfigurationField::impact) - varied;
    const auto incidental = std::ranges::count(fields, Impact::Low, &ConfigurationField::impact);
    const auto partial = std::ranges::count(fields, false, &ConfigurationField::isRecordedByAll);
    QStringList sentences;
    if (varied > 0)
        sentences.append(
            Tr::tr("The experiment varies %1.").arg(counted(varied, Tr::tr("setting"), Tr::tr("settings"))));
    if (weighty + incidental > 0) {
        sentences.append(Tr::tr("%1; %2.").arg(
            counted(weighty, Tr::tr("difference may affect timings"), Tr::tr("differences may affect timings")),
            counted(incidental, Tr::tr("is incidental"), Tr::tr("are incidental"))));
    } else if (varied == 0 && partial < std::ssize(fields)) {
        sentences.append(Tr::tr("Nothing differs among the settings that all recorded."));
    }
    if (partial > 0)
        sentences.append(
            counted(partial, Tr::tr("setting was not recorded by all."), Tr::tr("settings were not recorded by all.")));
    return sentences.join(u' ');
}

MachinesPtr machinesOf(std::vector<Side> sides)
{
    std::vector<ConfigurationField> fields = diffConfigurations(sides);
    std::ranges::stable_sort(fields, std::greater(), &ConfigurationField::impact);
    return std::make_shared<const Machines>(Machines{std::move(sides), std::move(fields)});
}

Table machinesList(const MachinesPtr& machines, const MachinesView& view)
{
    std::vector<SettingLine> lines;
    for (const ConfigurationField* field : shownFields(*machines, view))
        lines.push_back({field->key.text(), field});
    return tableOf(std::move(lines), machines, view.secrets);
}

Table machinesTree(const MachinesPtr& machines, const MachinesView& view)
{
    std::vector<SettingLine> lines;
    std::vector<int> parents;
    QHash<QString, int> headings;
    for (const ConfigurationField* field : shownFields(*machines, view)) {
        const QString& key = field->key.text();
        const QString heading = headingOf(key);
        if (!headings.contains(heading)) {
            headings.insert(heading, static_cast<int>(lines.size()));
            lines.push_back({heading});
            parents.push_back(-1);
        }
        const bool needsPrefix = heading == Tr::tr("Other") || key.startsWith("cache_");
        lines.push_back({needsPrefix ? key : key.section(u'.', 1), field});
        parents.push_back(headings[heading]);
    }
    Table table = tableOf(std::move(lines), machines, view.secrets);
    table.parents = std::move(parents);
    return table;
}

QJsonArray machinesJson(const Machines& machines, const MachinesView& view)
{
    QJsonArray fields;
    for (const ConfigurationField* field : shownFields(machines, {true, view.secrets, view.keys})) {
        QJsonArray values;
        for (const SideSetting& value : field->values)
            values.append(jsonValue(value, view.secrets));
        fields.append(QJsonObject{{"key", field->key.text()},
                                  {"values", values},
                                  {"differs", field->differs},
                                  {"impact", impactKey(field->impact)}});
    }
    return fields;
}

} // namespace benchlens
