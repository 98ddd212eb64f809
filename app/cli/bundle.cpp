#include "cli/commands.h"
#include "cli/inputs.h"

#include "base/paths.h"
#include "base/text.h"
#include "sources/library/location.h"
#include "workspace/bundle.h"

#include <QFileInfo>

namespace benchlens {
namespace {

ExitStatus makeBundle(const Invocation& call)
{
    if (QFileInfo(call.outputPath()).suffix() != librarySuffix)
        call.refuse(Tr::tr("%1: the name must end in .%2").arg(call.outputPath(), QString(librarySuffix)));
    // A team's library has the same ending, and must not be overwritten by mistake.
    if (QFileInfo(call.outputPath()).size() > 0 && !bundledWorkIn(cleanedPath(call.outputPath())))
        throw CommandError(Tr::tr("%1 is a library and no bundle, so it is not replaced").arg(call.outputPath()));
    const Inputs inputs = readSides(call, call.arguments(), false, Wanted::Anything);
    SavedWork work = inputs.work;
    if (call.arguments().size() > 1)
        work.sides = queriesOf(inputs.sides);
    work.history.repository = call.has("repo") ? call.text("repo") : work.history.repository;
    std::vector<Problem> problems;
    call.writeOutput(bundleOf(work, inputs.runs, problems), inputs.paths);
    return std::max(inputs.status, reportProblems({.problems = problems}, true));
}

} // namespace

Command bundleCommand()
{
    return {"bundle",
            "PATH... -o FILE",
            Tr::tr("Packs a workspace and its runs into one file that opens on another machine.\nSecrets are masked."),
            {outputOption(Tr::tr("The bundle to write: .benchlib.")),
             {"repo", Tr::tr("Also pack this git repository's commit graph."), "DIR"}},
            Tr::tr("Example:\n  benchlens bundle release.benchlens -o release.benchlib"),
            makeBundle};
}

} // namespace benchlens
