#include "workspace/workspace_file.h"

#include "workspace/workspace_schema.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace benchlens {
namespace {

class Writer
{
public:
    explicit Writer(const QString& path)
        : m_folder(QFileInfo(path).absolutePath())
    {
    }

    QJsonObject whole(const SavedWork& work) const
    {
        QJsonArray sources;
        for (const OpenedPaths& each : work.sources.opened) {
            QJsonObject source = timeBasis(each.options.timeBasis);
            source["paths"] = relative(each.paths);
            if (!each.options.kind.isEmpty())
                source["as"] = each.options.kind;
            sources.append(source);
        }
        QJsonArray sides;
        for (const SideQuery& side : work.sides) {
            QJsonObject saved{{"name", side.name}, {"colour", side.colour}, {"runs", relative(side.originKeys)}};
            if (!side.path.isEmpty())
                saved["path"] = relative(side.path);
            sides.append(saved);
        }
        QJsonObject root = {{"format", workspaceMark},
                            {"format_version", workspaceVersion},
                            {"sources", sources},
                            {"runs", runs(work)},
                            {"sides", sides},
                            {"metrics", metrics(work.metrics)},
                            {"matching", matching(work.comparing)},
                            {"history", history(work.history, work.remarks)},
                            {"selected", relative(work.selectedRuns)},
                            {"view", viewJson(work.view)}};
        if (!work.copyOf.isEmpty())
            root["unsaved"] = QJsonObject{{"copy_of", work.copyOf}, {"merge_base", work.mergeBase}};
        return root;
    }

private:
    /// Also for an origin key, which is a path with a number behind it. The bundled examples are in no folder.
    QString relative(const QString& path) const
    {
        if (path.isEmpty() || path.startsWith(":/"))
            return path;
        const QString below = m_folder.relativeFilePath(path);
        return below.startsWith(u':') ? "./" + below : below;
    }

    QJsonArray relative(const QStringList& paths) const
    {
        QJsonArray list;
        for (const QString& path : paths)
            list.append(relative(path));
        return list;
    }

    static QJsonObject timeBasis(const TimeBasis& basis)
    {
        QJsonObject object;
        if (basis.secondsPerUnit)
            object["seconds_per_unit"] = *basis.secondsPerUnit;
        if (basis.isTotal)
            object["time_is_total"] = true;
        return object;
    }

    QJsonObject runs(const SavedWork& work) const
    {
        QMap<QString, QJsonObject> said;
        for (const auto& [id, name] : work.sources.names.asKeyValueRange())
            said[id]["name"] = name;
        for (const auto& [id, basis] : work.sources.timeBases.asKeyValueRange())
            said[id]["times"] = timeBasis(basis);
        for (const QString& id : work.sources.removed)
            said[id]["removed"] = true;
        for (const QString& id : work.history.excludedRuns)
            said[id]["excluded"] = true;
        for (const auto& [key, id] : work.runIds.asKeyValueRange())
            said[key]["id"] = id;
        QJsonObject object;
        for (const auto& [id, words] : said.asKeyValueRange())
            object[relative(id)] = words;
        return object;
    }

    static QJsonObject metrics(const MetricSettings& settings)
    {
        QJsonObject thresholds;
        for (const auto& [metric, threshold] : settings.thresholds.asKeyValueRange())
            thresholds[metric.text()] = threshold;
        QJsonObject directions;
        for (const auto& [metric, direction] : settings.directions.asKeyValueRange())
            directions[metric.text()] = directionKey(direction);
        return {{"threshold", settings.threshold}, {"thresholds", thresholds}, {"directions", directions}};
    }

    static QJsonObject matching(const CompareChoices& choices)
    {
        QJsonArray renames;
        for (const NameRule& rule : choices.names.renames)
            renames.append(rule.text());
        return {{"renames", renames},
                {"pair", choices.names.pairing ? choices.names.pairing->text() : QString()},
                {"past_noise", choices.usesPastNoise}};
    }

    QJsonObject history(const HistoryChoices& choices, const StepRemarks& remarks) const
    {
        QJsonArray notes;
        for (const auto& [key, remark] : remarks.asKeyValueRange()) {
            QJsonObject setup;
            for (const auto& [fact, value] : key.series.setup.asKeyValueRange())
                setup[fact] = value;
            if (!remark.isEmpty())
                notes.append(QJsonObject{{"suite", key.series.suite},
                                         {"benchmark", key.series.benchmark},
                                         {"metric", key.series.metric},
                                         {"setup", setup},
                                         {"at", key.place},
                                         {"note", remark.note},
                                         {"dismissed", remark.isDismissed}});
        }
        return {{"repository", relative(choices.repository)},
                {"split_by", choices.splitBy.size() > 1 ? QJsonValue(QJsonArray::fromStringList(choices.splitBy))
                                                        : choices.splitBy.value(0)},
                {"notes", notes}};
    }

    QDir m_folder;
};

} // namespace

QByteArray workspaceJson(const SavedWork& work, const QString& path)
{
    return QJsonDocument(Writer(path).whole(work)).toJson();
}

} // namespace benchlens
