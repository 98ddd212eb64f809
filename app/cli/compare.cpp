#include "cli/commands.h"
#include "cli/comparison_inputs.h"
#include "cli/comparison_output.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

ExitStatus compareSides(const Invocation& call)
{
    const OutputFormat format = call.format();
    const RowFilter filter{call.metric(), call.filter()};
    const Allowances allowed = allowancesOf(call);
    // Never freed: the process is about to end, and taking it apart would add a twentieth to the time.
    static std::vector<Compared>& kept = *new std::vector<Compared>;
    const Compared& compared = kept.emplace_back(readAndCompare(call, call.arguments(), call.has("check")));
    printComparisons(compared.comparisons, filter, format);
    ExitStatus status = compared.inputs.status;
    for (const ComparisonPtr& comparison : compared.comparisons) {
        if (call.has("check"))
            status = std::max(status, checkComparison(*comparison, filter, allowed));
    }
    return status;
}

} // namespace

Command compareCommand()
{
    const Options checkOptions = {
        {"check", Tr::tr("Exit with 1 if a row is worse, failed or removed, or is unsure but worse in every sample.")}};
    return {
        "compare",
        "BASE OTHER...",
        Tr::tr("Compares each other side with the base, worst first.\nA side is a file, or a folder whose runs pool."),
        tableOptions() << metricOption() << checkOptions << allowanceOptions() << compareOptions(),
        Tr::tr("Examples:\n"
               "  benchlens compare before.json after.json\n"
               "  benchlens compare main/ branch/ --check --threshold 3 --format markdown\n"
               "  benchlens compare results.json --pair 'BM_Old/*=BM_New/*'"),
        compareSides};
}

} // namespace benchlens
