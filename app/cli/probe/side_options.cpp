#include "cli/probe/side_options.h"

#include "base/text.h"

namespace benchlens {
namespace {

/// Each --side, with what the options of the form LABEL:VALUE say of it.
std::vector<SideChanges> sideChangesOf(const Invocation& call)
{
    std::vector<SideChanges> sides;
    for (const QString& label : call.texts("side")) {
        if (label.trimmed().isEmpty() || label.contains(u':'))
            call.refuse(Tr::tr("--side takes a label without a colon, not '%1'").arg(label));
        sides.push_back({label});
    }
    const auto forEachValue = [&](const char* option, const auto& take) {
        for (const QString& text : call.texts(option)) {
            const auto side = std::ranges::find(sides, text.section(u':', 0, 0), &SideChanges::label);
            if (side == sides.end() || !text.contains(u':'))
                call.refuse(Tr::tr("--%1 must begin with the label of a --side and a colon, not as '%2' does")
                                .arg(option, maskedText(text)));
            take(*side, text.section(u':', 1));
        }
    };
    forEachValue("side-env", [](SideChanges& side, const QString& value) { side.environment.append(value); });
    forEachValue("side-cwd", [](SideChanges& side, const QString& value) { side.workingFolder = value; });
    forEachValue("side-command",
                 [&](SideChanges& side, const QString& value) { side.command = commandOf(value, call.has("shell")); });
    return sides;
}

} // namespace

Options sideOptions()
{
    return {{"baseline", Tr::tr("A second command, to compare with. The results go into DIR/base and DIR/other."),
             "COMMAND"},
            {"side",
             Tr::tr("A side of the comparison, whose results go into DIR/LABEL. Repeat it for each; the first is the "
                    "baseline. With --baseline or --revision, it gives their sides labels."),
             "LABEL"},
            {"side-env", Tr::tr("Sets a variable for one side. May be repeated."), "LABEL:NAME=VALUE"},
            {"side-cwd", Tr::tr("One side's working folder."), "LABEL:DIR"},
            {"side-command", Tr::tr("One side's command, in place of the one after --."), "LABEL:COMMAND"},
            {"sweep",
             Tr::tr("A side for each value. It replaces {NAME} in the command, or else sets the variable NAME."),
             "NAME=VALUE,VALUE..."},
            {"revision",
             Tr::tr("A side that is built and run in a temporary copy of this git revision. Repeat it, or give one to "
                    "compare the working tree with it."),
             "REV"}};
}

bool hasSideOptions(const Invocation& call)
{
    return call.has("baseline") || call.has("side") || call.has("sweep") || call.has("revision");
}

std::vector<JobSide> jobSidesOf(const Invocation& call, const Launch& launch)
{
    std::vector<SideChanges> changes = sideChangesOf(call);
    if (call.has("sweep") && (call.has("baseline") || call.has("side") || call.has("revision")))
        call.refuse(Tr::tr("--sweep makes its own sides, and takes none of --baseline, --side and --revision"));
    if (call.has("sweep"))
        return sidesOfSweep(launch, call.text("sweep").section(u'=', 0, 0), call.text("sweep").section(u'=', 1));

    if (call.has("revision")) {
        if (call.has("baseline"))
            call.refuse(Tr::tr("with --revision, the first revision is the baseline; leave out --baseline"));
        std::vector<JobSide> sides = sidesOfRevisions(launch, call.texts("revision"));
        if (!changes.empty() && changes.size() != sides.size())
            call.refuse(Tr::tr("give a --side for each of the %1 revisions, or none").arg(sides.size()));
        const std::vector<JobSide> labelled = sidesWith(launch, changes);
        for (size_t side = 0; side < labelled.size(); ++side) {
            requireFolderInTree(labelled[side].launch);
            sides[side] = {labelled[side].label, labelled[side].launch, sides[side].revision};
        }
        return sides;
    }
    if (call.has("baseline")) {
        const QStringList baseline = commandOf(call.text("baseline"), call.has("shell"));
        if (baseline.isEmpty() || launch.command.isEmpty())
            call.refuse(Tr::tr("--baseline takes a command, and needs another after --"));
        if (changes.empty())
            changes = {{"base"}, {"other"}};
        if (!changes.front().command.isEmpty())
            call.refuse(Tr::tr("--baseline and --side-command both give the first side's command"));
        changes.front().command = baseline;
    }
    if (changes.size() == 1)
        call.refuse(Tr::tr("give --side at least twice, once for each side"));
    if (changes.empty())
        return {JobSide{{}, launch}};
    return sidesWith(launch, changes);
}

} // namespace benchlens
