#include "workspace/work_merge.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

template <class Value>
struct Versions {
    Value base;
    Value mine;
    Value theirs;

    auto of(const auto& part) const
    {
        using Part = std::remove_cvref_t<std::invoke_result_t<decltype(part), const Value&>>;
        return Versions<Part>{std::invoke(part, base), std::invoke(part, mine), std::invoke(part, theirs)};
    }
};

/// What either added is in, and what either took out is out.
QSet<QString> mergedSet(const Versions<QSet<QString>>& sets)
{
    return (sets.mine & sets.theirs) + ((sets.mine + sets.theirs) - sets.base);
}

/// The same for a list, where an item is known by its key. This window's items come first.
template <class Item>
std::vector<Item> mergedList(const Versions<std::vector<Item>>& lists, const auto& keyOf)
{
    QSet<QString> wanted = mergedSet(lists.of([&](const std::vector<Item>& items) {
        QSet<QString> keys;
        for (const Item& item : items)
            keys.insert(std::invoke(keyOf, item));
        return keys;
    }));
    std::vector<Item> merged;
    for (const std::vector<Item>* items : {&lists.mine, &lists.theirs})
        std::ranges::copy_if(*items, std::back_inserter(merged),
                             [&](const Item& item) { return wanted.remove(std::invoke(keyOf, item)); });
    return merged;
}

QString keyText(const QString& key)
{
    return key;
}

QString keyText(Name key)
{
    return key.text();
}

QString basisText(const TimeBasis& basis)
{
    const QString unit = basis.secondsPerUnit
                             ? timeUnits().key(*basis.secondsPerUnit, exactNumber(*basis.secondsPerUnit))
                             : Tr::tr("the automatic unit");
    return basis.isTotal ? Tr::tr("totals in %1").arg(unit) : unit;
}

QString optionsText(const ReadOptions& options)
{
    return joinedCaption({options.kind, basisText(options.timeBasis), options.columns.join(", "), options.labels.commit,
                          options.labels.branch, options.labels.variant});
}

QString sidesText(const std::vector<SideQuery>& sides)
{
    QStringList names;
    for (const SideQuery& side : sides)
        names.append(Tr::tr("%1 (%2)").arg(side.name, counted(side.originKeys.size(), Tr::tr("run"), Tr::tr("runs"))));
    return listed(names, 5);
}

/// A side that stands for a folder is the same side when files arrive.
QString sidesIdentity(const std::vector<SideQuery>& sides)
{
    QStringList parts;
    for (const SideQuery& side : sides)
        parts << side.name << asText(side.colour) << (side.path.isEmpty() ? side.originKeys : QStringList(side.path));
    return parts.join(u'\n');
}

QString noteSubject(const FindingKey& key)
{
    return Tr::tr("The note on %1 (%2) at %3").arg(key.series.benchmark, key.series.metric, shortCommit(key.place));
}

class Merger
{
public:
    explicit Merger(const Resolutions& resolutions)
        : m_resolutions(resolutions)
    {
    }

    MergedWork merge(const Versions<SavedWork>& works) &&
    {
        SavedWork work = works.mine;
        work.sources = sources(works.of(&SavedWork::sources));
        const auto sides = works.of(&SavedWork::sides);
        if (resolve(sides.of(sidesIdentity), Tr::tr("The sides"), sides.of(sidesText)) == Resolution::Theirs)
            work.sides = sides.theirs;
        work.metrics = metrics(works.of(&SavedWork::metrics));
        work.comparing = comparing(works.of(&SavedWork::comparing));
        work.history = history(works.of(&SavedWork::history));
        const auto said = works.of(&SavedWork::annotations);
        work.annotations = {remarks(said.of(&Annotations::remarks)), triage(said.of(&Annotations::triage))};
        for (const auto& [name, part] : chartStyleParts)
            work.charts.*part = pickEach(works.of(&SavedWork::charts).of(part),
                                         QT_TRANSLATE_NOOP("Tr", "In charts, %1"), std::identity());
        work.runIds = works.theirs.runIds;
        work.runIds.insert(works.mine.runIds);
        return {work, m_conflicts};
    }

private:
    Resolution resolve(const Versions<QString>& identity, const QString& subject, const Versions<QString>& shown,
                       bool canKeepBoth = false)
    {
        if (identity.theirs == identity.base || identity.theirs == identity.mine)
            return Resolution::Mine;
        if (identity.mine == identity.base)
            return Resolution::Theirs;
        const QString id = QStringList{subject, identity.mine, identity.theirs}.join(QChar());
        if (!m_resolutions.contains(id))
            m_conflicts.push_back({id, subject, shown.mine, shown.theirs, canKeepBoth});
        return m_resolutions.value(id, Resolution::Mine);
    }

    /// Values are equal if `describe` gives the same text.
    template <class Value>
    Value pick(const Versions<Value>& values, const QString& subject, const auto& describe)
    {
        const Versions<QString> texts = values.of(describe);
        return resolve(texts, subject, texts) == Resolution::Theirs ? values.theirs : values.mine;
    }

    template <class Map, class Value = Map::mapped_type>
    Map pickEach(const Versions<Map>& maps, const char* subject, const auto& describe)
    {
        Map merged = maps.mine;
        merged.insert(maps.theirs);
        for (const auto& key : merged.keys()) {
            const auto valueIn = [&](const Map& map) {
                return map.contains(key) ? std::optional(map[key]) : std::nullopt;
            };
            const std::optional<Value> value =
                pick(maps.of(valueIn), Tr::tr(subject).arg(keyText(key)),
                     [&](const std::optional<Value>& each) { return each ? describe(*each) : QString(); });
            if (value)
                merged.insert(key, *value);
            else
                merged.remove(key);
        }
        return merged;
    }

    Sources sources(const Versions<Sources>& all)
    {
        const auto keyOf = [](const OpenedPaths& each) { return each.paths.join(", "); };
        const auto optionsByPaths = [&](const Sources& each) {
            QHash<QString, ReadOptions> options;
            for (const OpenedPaths& opened : each.opened)
                options.insert(keyOf(opened), opened.options);
            return options;
        };
        const QHash<QString, ReadOptions> options =
            pickEach(all.of(optionsByPaths), QT_TRANSLATE_NOOP("Tr", "How %1 is read"), optionsText);
        Sources merged{{},
                       pickEach(all.of(&Sources::names), QT_TRANSLATE_NOOP("Tr", "The name of %1"), std::identity()),
                       pickEach(all.of(&Sources::timeBases), QT_TRANSLATE_NOOP("Tr", "The time unit of %1"), basisText),
                       mergedSet(all.of(&Sources::removed))};
        for (const OpenedPaths& opened :
             mergedList(Versions<std::vector<OpenedPaths>>{{}, all.mine.opened, all.theirs.opened}, keyOf)) {
            if (options.contains(keyOf(opened)))
                merged.opened.push_back({opened.paths, options[keyOf(opened)]});
        }
        return merged;
    }

    MetricSettings metrics(const Versions<MetricSettings>& all)
    {
        return {
            pick(all.of(&MetricSettings::threshold), Tr::tr("The threshold"), percentText),
            pickEach(all.of(&MetricSettings::thresholds), QT_TRANSLATE_NOOP("Tr", "The threshold of %1"), percentText),
            pickEach(all.of(&MetricSettings::directions), QT_TRANSLATE_NOOP("Tr", "The better direction of %1"),
                     directionKey)};
    }

    CompareChoices comparing(const Versions<CompareChoices>& all)
    {
        const auto usesPastNoise = all.of(&CompareChoices::usesPastNoise);
        const auto names = all.of(&CompareChoices::names);
        return {{mergedList(names.of(&NameRules::renames), &NameRule::text),
                 pick(names.of(&NameRules::pairing), Tr::tr("The pairing of benchmarks"),
                      [](const std::optional<NameRule>& rule) { return rule ? rule->text() : QString(); })},
                mergedFlag(usesPastNoise)};
    }

    static bool mergedFlag(const Versions<bool>& flag) { return flag.mine == flag.base ? flag.theirs : flag.mine; }

    HistoryChoices history(const Versions<HistoryChoices>& all)
    {
        return {pick(all.of(&HistoryChoices::repository), Tr::tr("The repository"), std::identity()),
                pick(all.of(&HistoryChoices::splitBy), Tr::tr("What series are split by"),
                     [](const QStringList& keys) { return keys.join(", "); }),
                mergedSet(all.of(&HistoryChoices::excludedRuns)),
                pick(all.of(&HistoryChoices::branch), Tr::tr("The branch"), std::identity()),
                pickEach(all.of(&HistoryChoices::rules), QT_TRANSLATE_NOOP("Tr", "The rule for %1"),
                         std::mem_fn(&BenchmarkRule::describe)),
                mergedList(all.of(&HistoryChoices::joins), &NameRule::text)};
    }

    /// Field by field, so that one person can take an event while another writes a note on it.
    TriageRecords triage(const Versions<TriageRecords>& all)
    {
        TriageRecords merged = all.theirs;
        merged.insert(all.mine);
        for (const QString& key : merged.keys()) {
            TriageRecord& record = merged[key];
            const auto said = all.of([&](const TriageRecords& each) { return each.value(key).triage; });
            const QString event = shortCommit(record.commit);
            record.triage = {pick(said.of(&Triage::state), Tr::tr("The state of %1").arg(event), textOf),
                             note(Tr::tr("The note on %1").arg(event), said.of(&Triage::note)),
                             pick(said.of(&Triage::owner), Tr::tr("The owner of %1").arg(event), std::identity()),
                             pick(said.of(&Triage::link), Tr::tr("The link of %1").arg(event), std::identity())};
            if (record.triage.isEmpty() && all.base.contains(key) &&
                !(all.mine.contains(key) && all.theirs.contains(key)))
                merged.remove(key);
        }
        return merged;
    }

    StepRemarks remarks(const Versions<StepRemarks>& all)
    {
        StepRemarks merged = all.mine;
        merged.insert(all.theirs);
        for (const FindingKey& key : merged.keys()) {
            const auto versions = all.of([&](const StepRemarks& each) { return each.value(key); });
            merged.insert(key, {mergedFlag(versions.of(&StepRemark::isDismissed)),
                                note(noteSubject(key), versions.of(&StepRemark::note))});
        }
        return merged;
    }

    QString note(const QString& subject, const Versions<QString>& notes)
    {
        const bool haveText = !notes.mine.isEmpty() && !notes.theirs.isEmpty();
        const Resolution resolution = resolve(notes, subject, notes, haveText);
        return resolution == Resolution::Both     ? notes.theirs + " / " + notes.mine
               : resolution == Resolution::Theirs ? notes.theirs
                                                  : notes.mine;
    }

    const Resolutions& m_resolutions;
    std::vector<WorkConflict> m_conflicts;
};

} // namespace

MergedWork mergeWork(const SavedWork& base, const SavedWork& mine, const SavedWork& theirs,
                     const Resolutions& resolutions)
{
    return Merger(resolutions).merge({base, mine, theirs});
}

} // namespace benchlens
