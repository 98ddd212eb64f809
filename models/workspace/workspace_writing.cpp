#include "workspace/workspace_file.h"

#include "base/paths.h"
#include "base/text.h"
#include "sources/files/output_file.h"
#include "workspace/workspace_schema.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>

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
            for (const auto& [key, text] : each.options.namedTexts())
                source[key] = text;
            if (!each.options.columns.isEmpty())
                source["columns"] = QJsonArray::fromStringList(each.options.columns);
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
                            {"history", history(work.history, work.annotations)},
                            {"selected", relative(work.selectedRuns)},
                            {"view", viewJson(work.view)}};
        if (work.charts != ChartStyles())
            root["charts"] = charts(work.charts);
        if (!work.copyOf.isEmpty())
            root["unsaved"] = QJsonObject{{"copy_of", work.copyOf}, {"merge_base", work.mergeBase}};
        return root;
    }

private:
    /// Also for an origin key, which is a path with a number behind it. The bundled examples are in no folder.
    QString relative(const QString& path) const
    {
        if (path.isEmpty() || path.startsWith(":/") || isServerUrl(path))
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

    static QJsonObject charts(const ChartStyles& styles)
    {
        QJsonObject all;
        for (const auto& [name, part] : chartStyleParts) {
            QJsonObject texts;
            for (const auto& [key, text] : (styles.*part).asKeyValueRange())
                texts[key] = text;
            all[name] = texts;
        }
        return all;
    }

    static QJsonArray nameRules(const std::vector<NameRule>& all)
    {
        QJsonArray texts;
        for (const NameRule& rule : all)
            texts.append(rule.text());
        return texts;
    }

    static QJsonObject matching(const CompareChoices& choices)
    {
        return {{"renames", nameRules(choices.names.renames)},
                {"pair", choices.names.pairing ? choices.names.pairing->text() : QString()},
                {"past_noise", choices.usesPastNoise}};
    }

    static QJsonArray triage(const TriageRecords& records)
    {
        QJsonArray list;
        for (const TriageRecord& record : records) {
            list.append(QJsonObject{{"kind", record.kind},
                                    {"commit", record.commit},
                                    {"last_good", record.lastGood},
                                    {"first_bad", record.firstBad},
                                    {"benchmarks", QJsonArray::fromStringList(record.benchmarks)},
                                    {"worsening", record.worsening},
                                    {"newest_commit", record.newestCommit},
                                    {"state", keyOf(record.triage.state)},
                                    {"note", record.triage.note},
                                    {"owner", record.triage.owner},
                                    {"link", record.triage.link}});
        }
        return list;
    }

    static QJsonObject rules(const BenchmarkRules& all)
    {
        QJsonObject object;
        for (const auto& [pattern, rule] : all.asKeyValueRange())
            object[pattern] =
                QJsonObject{{"muted", rule.isMuted}, {"threshold", orNull(rule.threshold)}, {"reason", rule.reason}};
        return object;
    }

    QJsonObject history(const HistoryChoices& choices, const Annotations& annotations) const
    {
        QJsonArray notes;
        for (const auto& [key, remark] : annotations.remarks.asKeyValueRange()) {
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
                {"branch", choices.branch},
                {"joins", nameRules(choices.joins)},
                {"benchmarks", rules(choices.rules)},
                {"triage", triage(annotations.triage)},
                {"notes", notes}};
    }

    QDir m_folder;
};

} // namespace

QByteArray workspaceJson(const SavedWork& work, const QString& path)
{
    return QJsonDocument(Writer(path).whole(work)).toJson();
}

QString lockPathOf(const QString& path)
{
    const QFileInfo file(path);
    return file.dir().filePath(u'.' + file.fileName() + ".lock");
}

std::optional<Problem> editWorkspaceFile(const QString& path, const SavedWork& fresh,
                                         const std::function<void(SavedWork&)>& edit)
{
    QLockFile lock(lockPathOf(path));
    if (!lock.tryLock(10'000) && lock.error() == QLockFile::LockFailedError)
        return Problem{Problem::Kind::Unwritten, path, Tr::tr("is being saved elsewhere; try again")};
    OrProblem<SavedWork> read = QFileInfo::exists(path) ? readWorkspaceFile(path) : fresh;
    if (const auto* problem = std::get_if<Problem>(&read))
        return *problem;
    auto& work = std::get<SavedWork>(read);
    edit(work);
    return saveFile(path, workspaceJson(work, path), work.sources.paths());
}

} // namespace benchlens
