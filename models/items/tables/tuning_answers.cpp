#include "items/tables/tuning_answers.h"

#include "analysis/autotune/tuning_totals.h"
#include "base/text.h"
#include "items/tables/autotune_tables.h"
#include "results/order_statistics.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace benchlens {
namespace {

QString durationText(double seconds)
{
    return seconds == 0 ? QString() : formatValue(seconds, Unit::seconds());
}

QString countedOps(qint64 count)
{
    return counted(count, Tr::tr("op"), Tr::tr("ops"));
}

Column countColumn(const QString& title, const std::function<int(int)>& count)
{
    return {title, [count](int row) { return asText(count(row)); }, count};
}

QString sharesText(const std::vector<TuningTotal>& totals, double TuningTotal::* part, double whole)
{
    std::vector<TuningTotal> sorted = totals;
    std::ranges::stable_sort(sorted, std::greater(), part);
    QStringList parts;
    for (const TuningTotal& each : sorted) {
        if (each.*part > 0)
            parts.append(each.name + u' ' + shareText(each.*part / whole));
    }
    return listed(parts, 4);
}

bool hasOpInSeveralFiles(const TunedOps& ops)
{
    QHash<QString, QString> fileByOp;
    return std::ranges::any_of(ops.ops, [&](const JudgedOp& op) {
        const QString key = op.label() + op.op->hlo;
        return *fileByOp.insert(key, fileByOp.value(key, op.file)) != op.file;
    });
}

QStringList totalsSentences(const TunedOps& ops, const std::vector<TuningTotal>& kinds,
                            const std::vector<TuningTotal>& backends)
{
    double winners = 0;
    double tuning = 0;
    for (const TuningTotal& kind : kinds) {
        winners += kind.winnerSeconds;
        tuning += kind.tuningSeconds;
    }
    if (winners == 0)
        return {Tr::tr("No winner here has a time.")};
    const auto timedCount =
        std::ranges::count_if(ops.ops, [](const JudgedOp& op) { return op.winnerSeconds().has_value(); });
    const JudgedOp& costliest =
        *std::ranges::max_element(ops.ops, {}, [](const JudgedOp& op) { return op.winnerSeconds().value_or(0); });
    if (ops.ops.size() == 1)
        return {Tr::tr("The winner takes %1: %2.").arg(durationText(winners), costliest.winner->choice.describe())};
    QStringList sentences = {
        Tr::tr("The winners of %1 take %2, each run once.").arg(countedOps(timedCount), durationText(winners))};
    if (hasOpInSeveralFiles(ops))
        sentences.append(Tr::tr("An op that is in several files counts once for each."));
    if (kinds.size() > 1)
        sentences.append(Tr::tr("By kind: %1.").arg(sharesText(kinds, &TuningTotal::winnerSeconds, ops.winnerSeconds)));
    sentences.append(Tr::tr("The costliest is %1, with %2.").arg(costliest.label(), shareText(costliest.share)));
    for (const TuningTotal& backend : backends) {
        if (backend.gainedSeconds > 0)
            sentences.append(
                Tr::tr("%1 gains %2 over the next best backend, in %3.")
                    .arg(backend.name, durationText(backend.gainedSeconds), countedOps(backend.contestedCount)));
        else if (backend.gainedSeconds < 0)
            sentences.append(Tr::tr("%1 won though another backend was faster, which costs %2.")
                                 .arg(backend.name, durationText(-backend.gainedSeconds)));
    }
    if (tuning > 1.001 * winners && backends.size() > 1)
        sentences.append(Tr::tr("All candidates take %1: %2.")
                             .arg(durationText(tuning), sharesText(backends, &TuningTotal::tuningSeconds, tuning)));
    if (ops.joinedCount > 0)
        sentences.append(Tr::tr("The log and the dump were joined for %1.").arg(countedOps(ops.joinedCount)));
    const auto isUnpaired = [](const JudgedOp& op) {
        return !op.whyApart.isEmpty() && op.op->rule == TunedOp::Rule::Recorded;
    };
    if (const auto apart = std::ranges::count_if(ops.ops, isUnpaired); apart > 0)
        sentences.append(Tr::tr("%1 of the results files match no op of the log, so they may be counted twice.")
                             .arg(countedOps(apart)));
    return sentences;
}

QString figuresText(const FailureGroup& group)
{
    if (std::isnan(group.available))
        return {};
    const auto shown = [&](double number) {
        return group.cause.contains("memory", Qt::CaseInsensitive) ? formatValue(number, Unit::bytes())
                                                                   : exactNumber(number);
    };
    const auto [low, high] = group.requested;
    return Tr::tr("requested %1, available %2")
        .arg(low == high ? shown(low) : Tr::tr("%1 to %2").arg(shown(low), shown(high)), shown(group.available));
}

QString valuesText(const FailureGroup& group)
{
    QStringList parts;
    for (const FailureGroup::Value& value : group.values)
        parts.append(Tr::tr("%1 (%2 of %3)").arg(value.text, asText(value.failed), asText(value.tried)));
    return parts.join(", ");
}

QJsonValue valuesJson(const FailureGroup& group)
{
    QJsonArray values;
    for (const FailureGroup::Value& value : group.values)
        values.append(QJsonObject{{"value", value.text}, {"failed", value.failed}, {"tried", value.tried}});
    return values;
}

} // namespace

TuningAnswer totalsAnswer(const TunedOpsPtr& ops)
{
    struct Line : TuningTotal {
        bool isBackend = false;
    };
    const std::vector<TuningTotal> kinds = totalsByKind(*ops);
    const std::vector<TuningTotal> backends = totalsByBackend(*ops);
    std::vector<Line> lines;
    for (const auto* totals : {&kinds, &backends}) {
        for (const TuningTotal& total : *totals)
            lines.push_back({total, totals == &backends});
    }
    const ItemAccess of(std::move(lines));
    const auto time = [&](const QString& title, double TuningTotal::* part) {
        return Column{title, of([part](const Line& line) { return durationText(line.*part); }), of(part)};
    };
    const auto share = of([whole = ops->winnerSeconds](const Line& line) {
        return line.winnerSeconds > 0 ? line.winnerSeconds / whole : notANumber;
    });
    Table table{
        of.count(),
        {{Tr::tr("Name"), of(&Line::name)},
         {Tr::tr("Type"),
          of([](const Line& line) { return line.isBackend ? Tr::tr("backend") : Tr::tr("kind of op"); })},
         countColumn(Tr::tr("Ops"), of(&Line::opCount)),
         time(Tr::tr("Winners' time"), &TuningTotal::winnerSeconds),
         explained({Tr::tr("Share"), [share](int row) { return shareText(share(row)); }, share},
                   Tr::tr("The share of all winners' time, if each op runs once.")),
         explained(time(Tr::tr("Saved against the next backend"), &TuningTotal::gainedSeconds),
                   Tr::tr("How much longer the best other backend took, summed over the ops that this one won.")),
         time(Tr::tr("Time of all candidates"), &TuningTotal::tuningSeconds)},
        {{"by", of([](const Line& line) { return line.isBackend ? "backend" : "kind"; })},
         {"name", of(&Line::name)},
         {"ops", of(&Line::opCount)},
         {"time", of(&Line::winnerSeconds)},
         {"share", [share](int row) { return nullIfNaN(share(row)); }},
         {"gain", of([](const Line& line) { return line.contestedCount > 0 ? line.gainedSeconds : QJsonValue(); })},
         {"candidates_time", of(&Line::tuningSeconds)}}};
    return {totalsSentences(*ops, kinds, backends), table};
}

TuningAnswer failuresAnswer(const TunedOpsPtr& ops)
{
    using Group = const FailureGroup&;
    const ItemAccess of(failureGroupsOf(*ops), ops);
    int total = 0;
    QStringList causes;
    for (Group group : of.items()) {
        total += group.count;
        const QString figures = figuresText(group);
        causes.append(
            Tr::tr("%1 (%2)").arg(group.cause, asText(group.count) + (figures.isEmpty() ? "" : "; ") + figures));
    }
    Table table{of.count(),
                {{Tr::tr("Cause"), of(&FailureGroup::cause)},
                 countColumn(Tr::tr("Candidates"), of(&FailureGroup::count)),
                 countColumn(Tr::tr("Ops"), of(&FailureGroup::opCount)),
                 {Tr::tr("Requested and available"), of(figuresText)},
                 explained({Tr::tr("Parameter values (failed of tried)"), of(valuesText)},
                           Tr::tr("The values with which candidates failed most: how many failed, of all that were "
                                  "tried with that value."))},
                {{"cause", of(&FailureGroup::cause)},
                 {"count", of(&FailureGroup::count)},
                 {"ops", of(&FailureGroup::opCount)},
                 {"requested_min", of([](Group group) { return nullIfNaN(group.requested.low); })},
                 {"requested_max", of([](Group group) { return nullIfNaN(group.requested.high); })},
                 {"available", of([](Group group) { return nullIfNaN(group.available); })},
                 {"values", of(valuesJson)}}};
    std::erase_if(table.columns, [&](const Column& column) {
        return total > 0 && std::ranges::all_of(table.allRows(), &QString::isEmpty, column.text);
    });
    return {
        {total == 0
             ? Tr::tr("No candidate failed.")
             : Tr::tr("%1 failed: %2.").arg(counted(total, Tr::tr("candidate"), Tr::tr("candidates")), listed(causes))},
        table};
}

TuningAnswer parametersAnswer(const ParameterStudyPtr& study)
{
    if (!study || study->parameters.empty())
        return {{Tr::tr("This needs an op with several timed candidates, such as one from an autotuning log.")}};
    using Each = const StudiedParameter*;
    std::vector<Each> lines;
    for (const StudiedParameter& parameter : study->parameters)
        lines.push_back(&parameter);
    const ItemAccess of(std::move(lines), study);
    const TunedOp& op = *study->op->op;
    const bool knowsBest = op.better != Direction::Unknown;
    const auto bestValue =
        of([knowsBest](Each each) { return knowsBest ? each->levels[each->levelOf.front()].value : QString(); });
    const auto byValue = of([unit = op.objectiveUnit(), isHigher = op.better == Direction::Higher](Each each) {
        QStringList parts;
        for (const StudiedParameter::Level& level :
             std::span(each->levels).first(std::min<size_t>(30, each->levels.size())))
            parts.append(level.value + ": " +
                         formatValue(isHigher ? level.objectives.back() : level.objectives.front(), unit));
        return parts.join(", ") + (parts.size() < std::ssize(each->levels) ? ", …" : "");
    });
    const auto levels = of([](Each each) {
        QJsonArray all;
        for (const StudiedParameter::Level& level : each->levels)
            all.append(QJsonObject{{"value", level.value},
                                   {"count", static_cast<int>(level.objectives.size())},
                                   {"min", level.objectives.front()},
                                   {"median", quantileOfSorted(level.objectives, 0.5)},
                                   {"max", level.objectives.back()}});
        return all;
    });
    Table table{
        of.count(),
        {{Tr::tr("Parameter"), of(&StudiedParameter::name)},
         explained({Tr::tr("Importance"), of([](Each each) { return shareText(each->importance); }),
                    of(&StudiedParameter::importance)},
                   Tr::tr("The share of the variance among the candidates that this parameter explains alone.")),
         {Tr::tr("Best candidate's value"), bestValue},
         {knowsBest ? Tr::tr("The best with each value") : Tr::tr("The lowest with each value"), byValue}},
        {{"parameter", of(&StudiedParameter::name)},
         {"importance", of([](Each each) { return nullIfNaN(each->importance); })},
         {"best_value", [bestValue](int row) { return orNull(bestValue(row)); }},
         {"values", levels}}};
    const QString contenders = counted(study->contenderCount, Tr::tr("candidate"), Tr::tr("candidates"));
    QStringList sentences = {
        knowsBest
            ? Tr::tr("%1: %2 of %3 within 5% of the best.")
                  .arg(study->op->label(), asText(study->nearBestCount), contenders)
            : Tr::tr("%1: the file does not say which way %2 is better.").arg(study->op->label(), op.scoreName.text())};
    if (const StudiedParameter& first = study->parameters.front(); first.importance > 0)
        sentences.append(Tr::tr("%1 matters most: alone, it explains %2 of the variance among %3 of %4.")
                             .arg(first.name, shareText(first.importance),
                                  counted(std::ssize(study->objectives), Tr::tr("candidate"), Tr::tr("candidates")),
                                  study->backend.text()));
    if (const Candidate* winner = study->op->winner; winner && winner->choice.backend != study->backend)
        sentences.append(Tr::tr("These are the parameters of %1, whose best is %2. The winner is %3, with %4.")
                             .arg(study->backend.text(), formatValue(study->objectives.front(), op.objectiveUnit()),
                                  winner->choice.backend.text(), objectiveText(op, *winner)));
    return {sentences, table};
}

TuningAnswer shortlistAnswer(const TunedOpsPtr& ops)
{
    using Entry = Shortlist::Entry;
    const Shortlist list = shortlistOf(*ops);
    if (list.entries.empty())
        return {{Tr::tr("This needs ops with several timed candidates, such as those of an autotuning log.")}};
    const ItemAccess of(list.entries);
    return {
        {(ops->backend.isEmpty() ? Tr::tr("With only %1, %2 of %3 come within 5% of their best.")
                                 : Tr::tr("With only %1, %2 of %3 come within 5% of their best on this backend."))
             .arg(counted(of.count(), Tr::tr("configuration"), Tr::tr("configurations")),
                  asText(list.entries.back().coveredCount), countedOps(list.opCount))},
        {of.count(),
         {{Tr::tr("Configuration"), of(&Entry::choice)},
          explained(countColumn(Tr::tr("Ops within 5%"), of(&Entry::nearBestCount)),
                    Tr::tr("For how many ops this configuration is within 5% of their best.")),
          explained(
              countColumn(Tr::tr("Ops covered, cumulative"), of(&Entry::coveredCount)),
              Tr::tr("For how many ops this configuration, or one in a row above it, is within 5% of their best."))},
         {{"configuration", of(&Entry::choice)},
          {"ops", of(&Entry::nearBestCount)},
          {"covered", of(&Entry::coveredCount)}}}};
}

} // namespace benchlens
