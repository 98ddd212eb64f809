#include "cli/autotune_inputs.h"
#include "cli/commands.h"

#include "base/text.h"
#include "formats/content_reading.h"
#include "formats/tuners/loading.h"
#include "formats/xla/xla_tuner.h"
#include "items/autotune_json.h"
#include "items/table_text.h"
#include "items/tables/autotune_tables.h"
#include "items/tables/tuning_answers.h"
#include "sources/files/rereading.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Each device is a heading over a table of its ops.
void printByDevice(const TuningTable& tree, OutputFormat format)
{
    const std::vector<int> all = tree.table.allRows();
    for (auto start = all.begin(); start != all.end();) {
        if (tree.table.isGroup(*start)) {
            const QString device = tree.rows.items()[*start++].label;
            print(format == OutputFormat::Markdown ? "**" + markdownText(device) + "**\n\n"
                                                   : printable(device) + u'\n');
        }
        const auto end = std::find_if(start, all.end(), tree.table.isGroup);
        printTable(tree.table, {start, end}, format);
        start = end;
    }
}

ExitStatus show(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    const OpFilter filter = opFilterOf(call);
    const Inputs inputs = readRuns(call, paths, false, Wanted::Autotune);
    // JSON and CSV keep the files' order by default, since scripts may rely on it.
    const OpOrder order = call.has("sort")
                              ? static_cast<OpOrder>(call.choose("--sort", call.text("sort"),
                                                                 {"file", "time", "name", "tuning", "failures"}))
                          : isForPeople(format) || call.has("top") ? OpOrder::Time
                                                                   : OpOrder::File;
    const TunedOpsPtr ops = tunedOpsOf(inputs.sides.front(), filter, order, call.integer("top", INT_MAX, 1, INT_MAX));
    if (format == OutputFormat::Json) {
        print(jsonDocument(tunedOpsJson(ops)));
        return inputs.status;
    }
    const TuningTable tree =
        tuningTree(ops, filter, format == OutputFormat::Csv || call.has("candidates") || call.has("failed"));
    if (format == OutputFormat::Csv) {
        printTable(tree.table, format);
    } else {
        printByDevice(tree, format);
        const TunedOpsPtr whole = call.has("top") ? tunedOpsOf(inputs.sides.front(), filter) : ops;
        QStringList lines = {whole->summary()};
        if (whole->winnerSeconds > 0)
            lines += totalsAnswer(whole).sentences;
        if (const TuningAnswer failures = failuresAnswer(whole); failures.table.rowCount > 0)
            lines += failures.sentences;
        printSentences(lines, format);
    }
    return inputs.status;
}

ExitStatus answer(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    const Inputs inputs = readRuns(call, paths, false, Wanted::Autotune);
    const TunedOpsPtr ops = tunedOpsOf(inputs.sides.front(), opFilterOf(call));
    const QString action = call.arguments().front();
    const ParameterStudyPtr study = action == "parameters" ? parameterStudyOf(ops) : nullptr;
    const auto [sentences, table] = action == "summary"     ? totalsAnswer(ops)
                                    : action == "failures"  ? failuresAnswer(ops)
                                    : action == "shortlist" ? shortlistAnswer(ops)
                                                            : parametersAnswer(study);
    if (table.columns.empty())
        throw CommandError(sentences.front());
    std::vector<int> rows = table.allRows();
    rows.resize(std::min(table.rowCount, call.integer("top", INT_MAX, 1, INT_MAX)));
    if (format == OutputFormat::Json) {
        QJsonObject json{{action, jsonRows(table, rows)}, {"notes", QJsonArray::fromStringList(sentences)}};
        if (study) {
            json["op"] = study->op->label();
            json["candidates"] = study->contenderCount;
            json["near_best"] = study->nearBestCount;
        }
        print(jsonDocument(json));
        return inputs.status;
    }
    printTable(table, rows, format);
    if (format != OutputFormat::Csv)
        printSentences(sentences, format);
    if (study && ops->ops.size() > 1)
        printMessage(Tr::tr("note: this is the op with the most candidates; --filter picks another"));
    return inputs.status;
}

ExitStatus diff(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    const Inputs inputs = readSides(call, paths, call.has("check"), Wanted::Autotune);
    if (inputs.sides.size() < 2)
        call.refuse(Tr::tr("name at least two files or cache folders"));
    const TuningDiffPtr found = diffTunings(inputs.sides, opFilterOf(call), call.thresholdOrDefault());
    const Table table = tuningDiffTable(found);
    const auto differing = std::ranges::find(found->ops, OpStatus::Same, &OpDiff::status) - found->ops.begin();
    std::vector<int> rows = table.allRows();
    if (format == OutputFormat::Json) {
        print(jsonDocument(tuningDiffJson(*found)));
    } else if (format == OutputFormat::Csv) {
        printTable(table, rows, format);
    } else {
        const auto isUnremarkable = [&](int row) {
            const OpDiff& op = found->ops[row];
            return row >= differing && op.remark().isEmpty() && op.pace == Lean::Neither;
        };
        if (!call.has("all"))
            std::erase_if(rows, isUnremarkable);
        printTable(table, rows, format);
        print(found->summary() + u'\n');
    }
    for (const QString& note : found->notes)
        printNote(note);
    if (call.has("check") && found->ops.empty())
        throw CommandError(Tr::tr("there is no op, so nothing was checked"));
    const auto wasReadInPart = [](const RunPtr& run) { return run->tuning && !run->tuning->unknownFields.isEmpty(); };
    if (call.has("check") && differing == 0 && std::ranges::any_of(inputs.runs, wasReadInPart))
        throw CommandError(Tr::tr("the choices may differ in those fields; binary files are compared whole"));
    const bool checksTimes = call.has("check") && call.has("threshold");
    if (checksTimes && differing == 0 && !found->hasTimes())
        throw CommandError(Tr::tr("no op has a time on both sides, so --threshold could not be checked"));
    const bool isSlower = checksTimes && std::ranges::count(found->ops, Lean::Worse, &OpDiff::pace) > 0;
    return std::max(inputs.status,
                    (call.has("check") && differing > 0) || isSlower ? ExitStatus::CheckTripped : ExitStatus::Done);
}

ExitStatus check(const Invocation& call, const QStringList& paths)
{
    const OutputFormat format = call.format();
    LoadTarget target{call.integer("file-version", LoadTarget().fileVersion, 0, 1'000'000),
                      {},
                      call.text("device"),
                      call.has("new-cache-format")};
    if (call.has("entry-version"))
        target.entryVersion = call.integer("entry-version", 0, 1, 1'000'000);
    const Inputs inputs = readRuns(call, paths, false, Wanted::Autotune);
    namePassedOver(inputs.passedOver);
    if (std::ranges::none_of(inputs.runs, [](const RunPtr& run) { return run->tuning->hasNewCacheFormat; }))
        call.warnOfNoEffect({"new-cache-format"}, Tr::tr("no file has that format"));
    if (std::ranges::none_of(inputs.runs, [](const RunPtr& run) { return run->tuning->kind == Tuning::Kind::Results; }))
        call.warnOfNoEffect({"file-version"}, Tr::tr("no file has a version"));
    if (call.has("like")) {
        const Runs like = readRuns(call, {call.text("like")}, false, Wanted::Autotune).runs;
        if (like.size() > 1)
            call.refuse(Tr::tr("--like takes one file"));
        target.like = like.front();
    }
    throwIfProblem(completeTarget(target));
    std::vector<LoadFault> unreadable;
    for (const Problem& problem : inputs.problems) {
        if (problem.kind == Problem::Kind::Unreadable)
            unreadable.push_back({problem.path, true, problem.cause});
    }
    const LoadOutcome checked = valueOrThrow(checkLoading(inputs.runs, target, unreadable));
    const auto& [faults, hits, misses, coveredOps, summary] = checked;
    const Table table = loadFaultsTable(faults, inputs.runs.front()->tuning->tuner->name());
    if (format == OutputFormat::Json)
        print(jsonDocument({{"faults", jsonRows(table, table.allRows())},
                            {"hits", orNull(hits)},
                            {"misses", orNull(misses)},
                            {"covered", orNull(coveredOps)}}));
    else
        printTable(table, format);
    if (isForPeople(format))
        printSentences(summary.split(u'\n'), format);
    return std::max(inputs.status, faults.empty() ? ExitStatus::Done : ExitStatus::CheckTripped);
}

ExitStatus merge(const Invocation& call, const QStringList& paths)
{
    const int policy = call.choose("--on-conflict", call.text("on-conflict"), {"stop", "first", "last", "fastest"});
    const MergeOptions options{static_cast<MergeOptions::Policy>(policy), call.text("device"),
                               isTextByExtension(call.outputPath())};
    const Inputs inputs = readRuns(call, paths, true, Wanted::Autotune);
    if (inputs.status != ExitStatus::Done)
        throw CommandError(Tr::tr("nothing was written, since the merge would lack entries"));
    const Merged merged = valueOrThrow(mergeTunings(inputs.runs, contentsOf, options));
    for (const MergeConflict& conflict : merged.conflicts)
        printMessage(Tr::tr("conflict in %1: %2").arg(conflict.op, conflict.description));
    if (!merged.conflicts.empty()) {
        printMessage(Tr::tr("%1 Choose with --on-conflict first, last or fastest.").arg(merged.summary()));
        return ExitStatus::CheckTripped;
    }
    call.writeOutput(merged.bytes, inputs.paths);
    if (!isStandardOutput(call.outputPath()))
        print(merged.summary() + u'\n');
    if (areTunableOpFiles(inputs.runs))
        return ExitStatus::Done;
    // Not from the output itself, which may be a pipe.
    for (const Run& written : readBytes(merged.bytes.toStdString(), call.outputPath(), {"autotune"}).runs) {
        for (const LoadFault& fault : xlaLoadFaultsOf(written, {}))
            printMessage(Tr::tr("warning: %1: %2").arg(fault.file, fault.text));
    }
    return ExitStatus::Done;
}

ExitStatus autotune(const Invocation& call)
{
    constexpr std::array actions = {show, diff, check, merge, answer, answer, answer, answer};
    const int action =
        call.choose(Tr::tr("the action"), call.arguments().value(0),
                    {"show", "diff", "check", "merge", "summary", "failures", "parameters", "shortlist"});
    const QStringList filters = {"filter", "kind", "backend", "failed"};
    const QStringList answers = filters + QStringList{"top"};
    call.requireOwnOptions(action, {filters + QStringList{"candidates", "sort", "top"},
                                    filters + QStringList{"all", "check", "threshold"},
                                    {"device", "entry-version", "file-version", "new-cache-format", "like"},
                                    {"device", "on-conflict", "output"},
                                    answers,
                                    answers,
                                    answers,
                                    answers});
    return actions.at(action)(call, call.arguments().mid(1));
}

} // namespace

Command autotuneCommand()
{
    const Options ownOptions = {
        {"candidates", Tr::tr("show: list every candidate, as JSON and CSV always do.")},
        {"sort",
         Tr::tr("show: by time (the costliest first), file, name, tuning or failures. Unless set, tables go by time, "
                "and JSON and CSV by file."),
         "KEY"},
        {"top", Tr::tr("Only the first N ops, or rows."), "N"},
        {"threshold",
         Tr::tr("diff: a winner is slower or faster beyond this; 5 unless set. If it is set, --check also trips on a "
                "slower one."),
         "PERCENT"},
        {"like",
         Tr::tr("check: take the device and the versions from this file, which the program that will load the others "
                "wrote."),
         "FILE"},
        {"all", Tr::tr("diff: also list the ops that match exactly and are the same.")},
        {"check", Tr::tr("diff: exit with 1 unless every op is the same.")},
        {"device", Tr::tr("check: the device string that XLA will look for. merge: the one to give every entry."),
         "TEXT"},
        {"entry-version", Tr::tr("check: the entry version that XLA will look for."), "N"},
        {"file-version", Tr::tr("check: the file version that XLA expects; 3 unless set."), "N"},
        {"new-cache-format", Tr::tr("check: XLA will run with --xla_gpu_use_new_autotune_cache_format.")},
        {"on-conflict", Tr::tr("merge: stop (the default), first, last or fastest."), "POLICY", "stop"},
        outputOption(Tr::tr("merge: the file to write; text or binary by its extension, as XLA decides."))};
    return {
        "autotune",
        "ACTION PATH...",
        Tr::tr(
            "Reads the autotune files of XLA, Triton, TunableOp and Kernel Tuner, and T4 results.\nACTION is one of:\n"
            "  show        each op with its winner\n"
            "  summary     where the time goes, by kind and by backend\n"
            "  failures    why candidates failed\n"
            "  parameters  which parameters matter for one op\n"
            "  shortlist   the few configurations that are nearly best for most ops\n"
            "  diff        how the choices and times of the other paths differ from the first's\n"
            "  check       what XLA or TunableOp would refuse or miss; exits with 1 if there is any\n"
            "  merge       several dumps into one; exits with 1 on a conflict"),
        tableOptions() << opFilterOptions() << ownOptions,
        Tr::tr("Examples:\n"
               "  benchlens autotune show logs.textproto --failed\n"
               "  benchlens autotune diff host1.textproto host2.textproto --check\n"
               "  benchlens autotune merge dumps/ --on-conflict fastest -o all.textproto"),
        autotune};
}

} // namespace benchlens
