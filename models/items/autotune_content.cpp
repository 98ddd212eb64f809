#include "items/autotune_content.h"

#include "base/text.h"
#include "formats/tuners/loading.h"
#include "query/run_groups.h"

#include <QSet>

#include <algorithm>

namespace benchlens {
namespace {

TuningAnswer loadingAnswer(const Runs& runs, LoadTarget target)
{
    const std::optional<Problem> unclear = completeTarget(target);
    const OrProblem<LoadOutcome> checked = unclear ? OrProblem<LoadOutcome>(*unclear) : checkLoading(runs, target);
    if (const auto* problem = std::get_if<Problem>(&checked))
        return {{problem->describe()}};
    const auto& outcome = std::get<LoadOutcome>(checked);
    return {(sideOf(runs).name + ": " + outcome.summary).split(u'\n'),
            loadFaultsTable(outcome.faults, runs.front()->tuning->tuner->name())};
}

TuningAnswer answerTo(const TuningQuestion& question, TuningContent& content)
{
    switch (question.view) {
    case TuningView::Ops:
        content.tree = tuningTree(content.ops, question.filter, true);
        return {QStringList(content.ops->summary() + u'.') +
                    (content.ops->winnerSeconds > 0 ? totalsAnswer(content.ops).sentences.mid(0, 3) : QStringList()),
                content.tree.table};
    case TuningView::Differences:
        if (question.sides.size() < 2)
            return {{Tr::tr("Select two or more autotune files on the left.")}};
        content.diff = diffTunings(question.sides, question.filter, question.timeThreshold);
        return {{content.diff->summary()}, tuningDiffTable(content.diff)};
    case TuningView::Check:
        return loadingAnswer(question.runs, question.target);
    case TuningView::Totals:
        return totalsAnswer(content.ops);
    case TuningView::Failures:
        content.failures = failureGroupsOf(*content.ops);
        return failuresAnswer(content.ops);
    case TuningView::Parameters: {
        const auto op = std::ranges::find(content.ops->ops, question.studied, &JudgedOp::op);
        content.study = parameterStudyOf(content.ops, op == content.ops->ops.end() ? nullptr : &*op);
        return parametersAnswer(content.study);
    }
    case TuningView::Shortlist:
        break;
    }
    return shortlistAnswer(content.ops);
}

} // namespace

TuningContent tuningContentOf(const TuningQuestion& question)
{
    TuningContent content{tunedOpsOf(sideOf(question.runs), question.filter, OpOrder::Time)};
    QSet<Name> backends;
    for (const JudgedOp& op : content.ops->ops) {
        content.kinds.append(op.facts.kind);
        for (const Candidate& candidate : op.op->candidates)
            backends.insert(candidate.choice.backend);
    }
    content.kinds.removeDuplicates();
    for (const Name backend : std::as_const(backends))
        content.backends.append(backend.text());
    if (question.runs.empty()) {
        content.summary = Tr::tr(
            "Open autotune files to see them here: XLA's, Triton's, TunableOp's, Kernel Tuner's, or T4 results.");
        return content;
    }
    TuningAnswer answer = answerTo(question, content);
    content.summary = answer.sentences.join(u' ');
    content.tree.table = std::move(answer.table);
    return content;
}

} // namespace benchlens
