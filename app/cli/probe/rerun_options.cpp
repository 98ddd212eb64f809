#include "cli/probe/rerun_options.h"

#include "base/text.h"
#include "cli/probe/probing.h"

namespace benchlens {

Options rerunOptions()
{
    const Options own = {
        {"rerun",
         Tr::tr("Runs the suspects again until each is cleared or confirmed. It gets their filter in BENCHMARK_FILTER, "
                "which Google Benchmark reads, and for an argument {filter}."),
         "COMMAND"},
        {"baseline",
         Tr::tr("The same command for the base's code. The two take turns, which cancels the runner's luck."),
         "COMMAND"}};
    return own + launchOptions();
}

std::optional<RerunJob> rerunJobOf(const Invocation& call)
{
    call.requireAlongside("rerun", {"baseline", "timeout", "cwd", "env", "cpus", "results", "shell", "verbose"});
    if (!call.has("rerun"))
        return {};
    try {
        RerunJob job{launchOf(call, commandOf(call.text("rerun"), call.has("shell"))),
                     commandOf(call.text("baseline"), call.has("shell"))};
        if (job.launch.command.isEmpty() || (call.has("baseline") && job.baseline.isEmpty()))
            call.refuse(Tr::tr("--rerun and --baseline each take a command"));
        requireSafePlaceholders(job.launch.command);
        requireSafePlaceholders(job.baseline);
        return job;
    } catch (const ProbeError& error) {
        throw CommandError(error.message);
    }
}

void rerunInTerminal(const Invocation& call, const RerunJob& job, Gate& gate)
{
    try {
        probeInTerminal(call, [&](const ProbeObserver& observer) { gate = rerunSuspects(gate, job, observer); });
    } catch (const CommandError& error) {
        gate.outcome = CheckOutcome::Unjudged;
        gate.obstacle = error.message();
    }
}

} // namespace benchlens
