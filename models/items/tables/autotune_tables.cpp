#include "items/tables/autotune_tables.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Of the op's FLOPs or bytes, in that many a second.
double rateOf(const TuningRow& row, std::optional<double> OpFacts::* amount, double unit)
{
    const std::optional<double> seconds = row.shown() ? row.shown()->realSeconds() : std::nullopt;
    return seconds ? (row.op->facts.*amount).value_or(notANumber) / *seconds / unit : notANumber;
}

QString noteOf(const TuningRow& row)
{
    const Candidate* candidate = row.shown();
    QStringList parts;
    if (row.candidate && row.candidate == row.op->winner)
        parts.append(Tr::tr("winner"));
    if (candidate && candidate->failure)
        parts.append(candidate->failure->message.isEmpty() ? candidate->failure->kind.text()
                                                           : elidedMiddle(candidate->failure->gist(), 160));
    if (row.op && !row.candidate) {
        if (const std::optional<double> margin = row.op->margin())
            parts.append(row.op->isNearTie
                             ? Tr::tr("near tie")
                             : (*margin < 0 ? Tr::tr("named by the log, though slower by %1") : Tr::tr("won by %1"))
                                   .arg(formatValue(std::abs(*margin), Unit::seconds())));
        if (row.op->op->rule == TunedOp::Rule::None)
            parts.append(counted(row.op->failureCount, Tr::tr("denied"), Tr::tr("denied")));
        else if (!row.op->winner)
            parts.append(row.op->op->better == Direction::Unknown
                             ? Tr::tr("no winner: the file does not say which way is better")
                             : Tr::tr("no winner"));
        if (row.op->op->rule != TunedOp::Rule::None && row.op->failureCount > 0)
            parts.append(
                Tr::tr("%1 of %2 failed").arg(asText(row.op->failureCount), asText(row.op->op->candidates.size())));
        if (!row.op->whyApart.isEmpty())
            parts.append(row.op->whyApart);
    }
    return parts.join("; ");
}

Tone toneOf(const TuningRow& row)
{
    const Candidate* candidate = row.shown();
    if (candidate && candidate->failure)
        return Tone::Bad;
    return row.candidate && row.candidate == row.op->winner ? Tone::Good : Tone::Muted;
}

Table tableOf(const ItemAccess<TuningRow>& of, const TunedOps& ops)
{
    const auto rate = [&](std::optional<double> OpFacts::* amount, double unit) {
        return of([=](const TuningRow& row) { return rateOf(row, amount, unit); });
    };
    const auto numbers = [](const QString& title, const std::function<double(int)>& number) {
        return Column{
            title,
            [number](int row) { return std::isnan(number(row)) ? QString() : formatValue(number(row), Unit::none()); },
            number};
    };
    const auto share = of([](const TuningRow& row) { return row.op && !row.candidate ? row.op->share : notANumber; });
    const auto score = of([](const TuningRow& row) { return row.shown() ? row.shown()->score : notANumber; });
    const auto file = of([](const TuningRow& row) { return row.op && !row.candidate ? row.op->file : QString(); });
    const auto ofShown = [&]<class Value>(const Value& fallback, const auto& read) {
        return of([=](const TuningRow& row) -> Value { return row.shown() ? read(*row.shown()) : fallback; });
    };
    using Shown = const Candidate&;
    const auto backend = ofShown(QString(), [](Shown each) { return each.choice.backend.text(); });
    const auto config = ofShown(QString(), [](Shown each) { return each.choice.config; });
    Table table{.rowCount = of.count()};
    table.columns = {
        {Tr::tr("Op"), of(&TuningRow::label)},
        {Tr::tr("Backend"), backend},
        {Tr::tr("Time"), ofShown(QString(), timeText),
         ofShown(notANumber, [](Shown each) { return each.realSeconds().value_or(notANumber); })},
        explained({Tr::tr("Share"),
                   [share, isAlone = ops.ops.size() == 1 && ops.ops.front().share == 1](int row) {
                       return isAlone ? QString() : shareText(share(row));
                   },
                   share},
                  Tr::tr("The share of all winners' time, if each op runs once.")),
        numbers(ops.ops.size() != 1 ? Tr::tr("Score") : ops.ops.front().op->scoreName.text(), score),
        numbers(Tr::tr("TFLOP/s"), rate(&OpFacts::flops, 1e12)),
        numbers(Tr::tr("GB/s"), rate(&OpFacts::bytes, 1e9)),
        explained({Tr::tr("Scratch"),
                   ofShown(QString(),
                           [](Shown each) {
                               return each.scratchBytes == 0 ? QString()
                                                             : formatValue(each.scratchBytes, Unit::bytes());
                           }),
                   ofShown(notANumber, [](Shown each) { return each.scratchBytes; })},
                  Tr::tr("The temporary memory that the candidate needs.")),
        {Tr::tr("Configuration"), config},
        {Tr::tr("Note"), of(noteOf), {}, of([](const TuningRow& row) { return toneOf(row); })},
    };
    if (std::ranges::any_of(ops.ops, [&](const JudgedOp& op) { return op.file != ops.ops.front().file; }))
        table.columns.insert(table.columns.end() - 1, {.title = Tr::tr("File"), .text = file, .holdsNames = true});
    table.markSecondary({Tr::tr("GB/s"), Tr::tr("Scratch")});
    // Many files record no times or sizes at all.
    const std::vector<int> rows = table.allRows();
    std::erase_if(table.columns, [&](const Column& column) {
        return column.number && std::ranges::all_of(rows, [&](int row) { return column.text(row).isEmpty(); });
    });
    table.data = {
        {"device", of([](const TuningRow& row) { return row.op->described().device.text(); })},
        {"op", of([](const TuningRow& row) { return row.op->label(); })},
        {"kind", of([](const TuningRow& row) { return row.op->facts.kind; })},
        {"flops", of([](const TuningRow& row) { return orNull(row.op->facts.flops); })},
        {"row", of([](const TuningRow& row) { return row.candidate ? "candidate" : "op"; })},
        {"backend", backend},
        {"config", config},
        {"run_time", ofShown(QJsonValue(), [](Shown each) { return orNull(each.recordedSeconds()); })},
        {"scratch_bytes", ofShown(QJsonValue(), [](Shown each) { return QJsonValue(each.scratchBytes); })},
        {"note", of(noteOf)},
        {"file", of([](const TuningRow& row) { return row.op->file; })},
        {"share", [share](int row) { return nullIfNaN(share(row)); }},
        {"score", [score](int row) { return nullIfNaN(score(row)); }},
    };
    table.key = of([](const TuningRow& row) {
        return row.op ? row.op->op->device.text() + row.op->label() +
                            asText(qHashMulti(0, row.op->op->hlo, row.op->file)) + row.label
                      : row.label;
    });
    table.isGroup = of([](const TuningRow& row) { return !row.op; });
    table.startsOpen = table.isGroup;
    return table;
}

QString choiceText(const JudgedOp* op)
{
    return !op ? QString() : op->winner ? op->winner->choice.describe() : Tr::tr("no winner");
}

} // namespace

QString shareText(double share)
{
    return std::isnan(share) ? QString() : QString::number(100 * share, 'f', 1) + u'%';
}

QString objectiveText(const TunedOp& op, const Candidate& candidate)
{
    const std::optional<double> value = op.objectiveOf(candidate);
    return value ? formatValue(*value, op.objectiveUnit()) : QString();
}

QString timeText(const Candidate& candidate)
{
    return candidate.realSeconds() ? formatValue(*candidate.realSeconds(), Unit::seconds()) : QString();
}

TuningTable tuningTree(const TunedOpsPtr& ops, const OpFilter& filter, bool withCandidates)
{
    std::vector<const JudgedOp*> byDevice;
    for (const JudgedOp& op : ops->ops)
        byDevice.push_back(&op);
    // The ops keep their order within each device.
    QHash<Name, qsizetype> firstPlaces;
    for (const JudgedOp& op : ops->ops)
        firstPlaces.insert(op.described().device, firstPlaces.value(op.described().device, firstPlaces.size()));
    std::ranges::stable_sort(byDevice, {},
                             [&](const JudgedOp* op) { return firstPlaces.value(op->described().device); });

    std::vector<TuningRow> rows;
    std::vector<int> parents;
    const auto add = [&](TuningRow row, int parent) {
        rows.push_back(std::move(row));
        parents.push_back(parent);
        return static_cast<int>(rows.size()) - 1;
    };
    int deviceRow = -1;
    for (const JudgedOp* op : byDevice) {
        const Name& named = op->described().device;
        const QString device = named.isEmpty() && firstPlaces.size() > 1 ? Tr::tr("No device named") : named.text();
        if (!device.isEmpty() && (deviceRow < 0 || rows[deviceRow].label != device))
            deviceRow = add({device}, -1);
        const int opRow = add({op->label(), op}, deviceRow);
        if (!withCandidates || op->op->rule == TunedOp::Rule::Recorded)
            continue;
        for (const Candidate* candidate : op->ranked) {
            if (filter.admits(*candidate))
                add({Tr::tr("candidate %1").arg(candidate - op->op->candidates.data()), op, candidate}, opRow);
        }
    }
    TuningTable tree{.rows = ItemAccess(std::move(rows), ops)};
    tree.table = tableOf(tree.rows, *ops);
    tree.table.parents = std::move(parents);
    tree.table.spansColumns = tree.table.isGroup;
    return tree;
}

Tone toneOf(OpStatus status)
{
    return status == OpStatus::Same        ? Tone::Muted
           : status == OpStatus::Changed   ? Tone::Bad
           : status == OpStatus::Ambiguous ? Tone::Caution
                                           : Tone::Notable;
}

Table tuningDiffTable(const TuningDiffPtr& diff)
{
    using Line = const OpDiff*;
    std::vector<Line> lines;
    for (const OpDiff& op : diff->ops)
        lines.push_back(&op);
    const ItemAccess of(std::move(lines), diff);
    const auto changes = of([](Line line) { return line->changes.join("; "); });
    Table table{.rowCount = of.count()};
    table.columns = {{Tr::tr("Op"), of([](Line line) { return line->any().label(); })},
                     {Tr::tr("Status"),
                      of([](Line line) {
                          return Tr::tr(statusKey(line->status)) +
                                 (line->pace == Lean::Neither ? QString() : ", " + Tr::tr(line->paceKey()));
                      }),
                      [](int row) { return row; },
                      of([](Line line) {
                          return line->status != OpStatus::Same || line->pace == Lean::Neither ? toneOf(line->status)
                                 : line->pace == Lean::Worse                                   ? Tone::Bad
                                                                                               : Tone::Good;
                      }),
                      {},
                      true},
                     {Tr::tr("What changed"), changes}};
    table.data = {{"name", table.columns.front().text},
                  {"status", of([](Line line) { return statusKey(line->status); })},
                  {"match", of([](Line line) { return matchKey(line->match); })},
                  {"changes", changes}};
    const auto device = of([](Line line) { return line->any().op->deviceClass.text(); });
    if (std::ranges::any_of(table.allRows(), [&](int row) { return device(row) != device(0); }))
        table.columns.insert(table.columns.begin() + 1, {Tr::tr("Device"), device});
    QStringList titles;
    for (const TunedOpsPtr& side : diff->sides)
        titles.append(side->side.name);
    titles = shortSideNames(titles);
    for (size_t side = 0; side < diff->sides.size(); ++side) {
        const QString& name = diff->sides[side]->side.name;
        const QString title = titles.takeFirst();
        const auto ratio = of([side](Line line) { return line->timeRatio(side); });
        table.columns.push_back({title, of([side](Line line) { return choiceText(line->ops[side]); })});
        table.data.push_back({name, table.columns.back().text});
        if (side > 0) {
            table.columns.push_back({diff->sides.size() > 2 ? Tr::tr("Time of %1").arg(title) : Tr::tr("Time"),
                                     [ratio](int row) { return ratio(row) ? formatChange(*ratio(row)) : QString(); },
                                     [ratio](int row) { return ratio(row).value_or(notANumber); }});
            table.data.push_back({name + " time_ratio", [ratio](int row) { return orNull(ratio(row)); }});
        }
    }
    table.data.push_back({"pace", of([](Line line) { return orNull(QString(line->paceKey())); })});
    table.columns.push_back({Tr::tr("Note"), of(&OpDiff::remark), {}, [](int) { return Tone::Muted; }});
    table.key = of([](Line line) { return line->any().op->device.text() + line->any().label() + line->any().op->hlo; });
    return table;
}

Table loadFaultsTable(std::vector<LoadFault> faults, const QString& program)
{
    using Fault = const LoadFault&;
    const ItemAccess of(std::move(faults));
    Table table{.rowCount = of.count(), .key = of([](Fault fault) { return fault.file + fault.text; })};
    table.columns = {{Tr::tr("File"), of(&LoadFault::file)},
                     {Tr::tr("%1 would").arg(program),
                      of([](Fault fault) { return fault.isRefused ? Tr::tr("refuse it") : Tr::tr("miss entries"); }),
                      {},
                      of([](Fault fault) { return fault.isRefused ? Tone::Bad : Tone::Caution; })},
                     {Tr::tr("Because"), of(&LoadFault::text)}};
    table.data = {
        {"file", of(&LoadFault::file)}, {"refused", of(&LoadFault::isRefused)}, {"reason", of(&LoadFault::text)}};
    return table;
}

} // namespace benchlens
